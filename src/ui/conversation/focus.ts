export const focusRequestBox = (): void => document.querySelector<HTMLElement>("#request")?.focus();

/** For a button that goes away when pressed: the focus must not go with it. */
export const act = (action: () => unknown) => (): void => {
  action();
  focusRequestBox();
};
