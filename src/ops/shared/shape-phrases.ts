/** Stretches of phrase that several operations on shapes have in common. */
export const MAKE =
  "(make|create|draw|put|add|build|generate|compute|calculate|find|get|extract|take|place|give me|show me)";
export const TURN = "(convert|turn|change|transform|make)";
export const EACH = "(each|every|each of|each one of|every one of)";
export const ON_GRID =
  "[[,] (on the grid|in grid (units|distance|distances)|(using|with|as|by) (grid|planar) (distance|distances|measures|measurements)|planar) {grid=true}]";
