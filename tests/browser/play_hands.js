// Plays sloppy hands through the table's own press.js, queue.js and hand.js, on a virtual clock.
// Gives what went wrong: for each such hand, its seed and the moves that the server got.

async ([folder, json]) => {
  const { Press } = await import(`${folder}/press.js`);
  const { Queue, moveOf } = await import(`${folder}/queue.js`);
  const { games, hands } = JSON.parse(json);
  const ends = (move) => move.split("-").sort().join();

  function play({ game, isOneTap, latency, touches }) {
    const { moves, layouts } = games[game];
    const got = [];
    let [now, answered, dueAt, lastTap] = [0, 0, null, null];
    const queue = new Queue({
      isOneTap,
      targets: (piece) => layouts[answered].targets[piece] ?? [],
      isFree: (piece) => layouts[answered].free.includes(piece),
      pileOf: (piece) => layouts[answered].piles[piece],
      resolve: (gesture) => gesture,
      react: ({ play, refuse }) => (play ? { move: moveOf(play), changesTable: true } : refuse && {}),
    });

    function runUntil(time, isDone = () => false) {
      while (queue.entries.length && !isDone()) {
        dueAt ??= now + latency;
        if (dueAt > time) break;
        const [request] = queue.entries;
        [now, dueAt] = [dueAt, null];
        if (request.move) got.push(request.move);
        if (request.move && ends(request.move) !== ends(moves[answered++] ?? "")) throw new RangeError();
        queue.finish(request, { at: now, dealt: [] });
      }
      if (time < Infinity) now = time;
    }

    function touch({ piece, pile, x, path, onto }) {
      const press = new Press({ clientX: x, clientY: 0, timeStamp: now });
      for (const clientY of path) press.moveTo({ clientX: x, clientY });
      const make = (gesture) => queue.add({ gesture: { piece, at: now, ...gesture } });
      if (press.isDrag) {
        make({ kind: "lift" });
        make(onto === undefined ? { kind: "let go" } : { kind: "drop", target: onto });
      } else {
        make({ kind: "tap", pile, ...press.after(lastTap, piece) });
      }
      lastTap = press.asTap({ timeStamp: now }, piece);
    }

    try {
      for (const { awaits, pause = 0, unlessAnswered = Infinity, ...where } of touches) {
        if (awaits) runUntil(Infinity, () => answered >= awaits);
        runUntil(now + pause);
        if (where.path && answered < unlessAnswered) touch(where);
      }
      runUntil(Infinity);
    } catch (error) {
      if (error instanceof RangeError) return got;
      throw error;
    }
    return got.length === moves.length ? null : got;
  }

  return hands.map((hand) => ({ seed: hand.seed, got: play(hand) })).filter(({ got }) => got);
};
