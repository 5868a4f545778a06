// boardgame.io's server under the load of benchmarks/serve.py: 300 clients, each moving once a second.
// It keeps its games in memory and draws nothing. Usage, from any empty folder:
//   npm install boardgame.io@0.50.2 && NODE_PATH=node_modules node PATH/TO/boardgame_io.cjs

const { fork } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { ActivePlayers, PlayerView } = require("boardgame.io/core");

const [CLIENTS, SEATS, SECONDS] = [300, 4, 60];

const game = {
  name: "pool",
  setup: ({ random }) => ({ dice: random.D6(10), players: { ...random.D12(SEATS).map((goal) => ({ goal })) } }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    roll: { client: false, ignoreStaleStateID: true, move: ({ G, random }, place) => void (G.dice[place] = random.D6()) },
  },
};

async function serve() {
  const { Server, Origins } = require("boardgame.io/server");
  const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
  const { appServer } = await server.run(0);
  process.on("message", () => process.send({ ...process.cpuUsage(), memory: process.memoryUsage.rss() }));
  process.on("disconnect", () => process.exit());
  process.send(appServer.address().port);
}

async function play() {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const server = fork(__filename, ["serve"], { env: { ...process.env, NODE_ENV: "production" } });
  const usage = async () => (server.send("usage"), (await once(server, "message"))[0]);
  const [port] = await once(server, "message");
  const clients = Array.from({ length: CLIENTS }, (_, number) => {
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"], forceNew: true } });
    const place = { matchID: `table ${Math.floor(number / SEATS)}`, playerID: String(number % SEATS) };
    const client = Client({ game, numPlayers: SEATS, multiplayer, debug: false, ...place });
    client.start();
    return client;
  });
  await sleep(5000);
  const before = await usage();
  const moving = clients.map(async (client, number) => {
    await sleep((number % SEATS) * 250 + Math.floor(number / SEATS) * 3);
    for (let second = 0; second < SECONDS; second++) await sleep(1000, client.moves.roll(second % 10));
  });
  await Promise.all(moving);
  const after = await usage();
  const moves = clients.reduce((sum, client) => sum + client.getState()._stateID, 0) / SEATS;
  const spent = (after.user + after.system - before.user - before.system) / 1000;
  console.log(`${moves} moves: ${(spent / moves).toFixed(2)} ms of CPU a move, ${Math.round(after.memory / 1e6)} MB`);
  process.exit();
}

process.argv[2] === "serve" ? serve() : play();
