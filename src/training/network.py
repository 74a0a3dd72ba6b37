"""The layers of the planning model. What its numbers stand for is defined in TypeScript."""

import torch
import torch.nn.functional as F
from torch import nn
from transformers import AutoModel

WIDTH = 256
HEADS = 4
LAYERS = 2
# The base model's lowest layers stay as they are. That saves time, and keeps what they know of words that no wording has.
FROZEN = 6


def attend(query, keys, values, mask):
    split = lambda x: x.unflatten(-1, (HEADS, -1)).transpose(1, 2)
    weights = (split(query) @ split(keys).transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + mask).softmax(-1)
    return (weights @ split(values)).transpose(1, 2).flatten(2)


def rows_at(rows, places):
    return rows.gather(1, places.long()[..., None].expand(-1, -1, rows.shape[2]))


class Encoder(nn.Module):
    """Works out once all that the decoder needs of a request."""

    def __init__(self, base, sizes):
        super().__init__()
        # On a CPU, dropout and the fused attention's backward pass are both slow.
        self.base = AutoModel.from_pretrained(
            base, add_pooling_layer=False, attn_implementation="eager", attention_probs_dropout_prob=0, hidden_dropout_prob=0
        )
        for part in (self.base.embeddings, *self.base.encoder.layer[:FROZEN]):
            part.requires_grad_(False)
        hidden = self.base.config.hidden_size
        marks = torch.arange(2 ** sizes["marks"])[:, None]
        self.register_buffer("bits", (marks >> torch.arange(sizes["marks"]) & 1).float())
        self.mark = nn.Linear(sizes["marks"], hidden, bias=False)
        nn.init.normal_(self.mark.weight, std=0.08)
        self.narrow = nn.Sequential(nn.Linear(hidden, WIDTH), nn.LayerNorm(WIDTH))
        angles = torch.arange(512)[:, None] * 200 ** -torch.linspace(0, 1, WIDTH // 2)
        self.position = nn.Parameter(0.3 * torch.cat([angles.sin(), angles.cos()], 1))
        self.keys = nn.Linear(WIDTH, 2 * LAYERS * WIDTH)
        self.gist = nn.Linear(WIDTH, WIDTH)
        self.start = nn.Linear(WIDTH, 2 * WIDTH)
        self.end = nn.Linear(WIDTH, 2 * WIDTH)

    def tokens(self, ids, marks, mask=None):
        hidden = self.base.embeddings(ids)
        padding = None if mask is None else ~mask[:, None, None] * -1e4
        for depth, layer in enumerate(self.base.encoder.layer):
            if depth == FROZEN:
                hidden = hidden + self.mark(F.embedding(marks, self.bits))
            hidden = layer(hidden, padding)
        return self.narrow(hidden) + self.position[: ids.shape[1]]

    def memory(self, tokens, pooled, first, last):
        starts, ends = self.start(rows_at(tokens, first)), self.end(rows_at(tokens, last))
        return self.keys(tokens), starts, ends, self.gist(pooled)[:, None]

    def forward(self, ids, marks, first, last):
        tokens = self.tokens(ids, marks)
        return self.memory(tokens, tokens.mean(1), first, last)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.own = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.own_out = nn.Linear(WIDTH, WIDTH)
        self.query = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH))
        self.read_out = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, x, keys, values, earlier, present):
        x = x + self.own_out(attend(*self.own(x).split(WIDTH, -1), earlier))
        x = x + self.read_out(attend(self.query(x), keys, values, present))
        return x + self.think(x)


class Decoder(nn.Module):
    """Scores every symbol, and after them every word of the request, as the next answer."""

    def __init__(self, sizes):
        super().__init__()
        self.count = sizes["symbols"]
        self.tables = nn.ModuleList(nn.Embedding(sizes[name], WIDTH) for name in ("symbols", "roles", "ops", "steps"))
        for table in self.tables:
            nn.init.normal_(table.weight, std=0.5)
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.out = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, self.count + 2 * WIDTH))

    def scores(self, keys, starts, ends, gist, previous, role, op, step, present=0.0):
        (start_key, start_seen), (end_key, end_seen) = starts.split(WIDTH, -1), ends.split(WIDTH, -1)
        place = (previous - self.count).clamp(min=0)
        seen = (start_seen + end_seen).expand(previous.shape[0], -1, -1)
        symbol = self.tables[0](previous.clamp(max=self.count - 1))
        x = torch.where((previous >= self.count)[..., None], rows_at(seen, place).to(symbol.dtype), symbol)
        x = x + gist + self.tables[1](role) + self.tables[2](op) + self.tables[3](step)
        order = torch.arange(x.shape[1])
        earlier = (order[None] > order[:, None]) * -1e4
        parts = keys.split(WIDTH, -1)
        for index, block in enumerate(self.blocks):
            x = block(x, parts[2 * index], parts[2 * index + 1], earlier, present)
        symbols, to_start, to_end = self.out(x).split([self.count, WIDTH, WIDTH], -1)
        # Role 1 asks where a span ends.
        words = torch.where((role == 1)[..., None], to_end @ end_key.transpose(1, 2), to_start @ start_key.transpose(1, 2))
        return torch.cat([symbols, words * WIDTH**-0.5], -1)

    def forward(self, keys, starts, ends, gist, previous, role, op, step):
        return self.scores(keys, starts, ends, gist, previous, role, op, step)[:, -1]
