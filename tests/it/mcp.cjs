// Talks to `planc mcp` through the protocol's own TypeScript client, in each revision.
const assert = require("node:assert/strict");
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

async function talk(revision, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: "planc", args: ["mcp"] }));
  assert.equal(client.getNegotiatedProtocolVersion(), revision);
  assert.equal(client.getServerVersion().name, "planc");
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.annotations.readOnlyHint), Array(5).fill(true));
  assert.match((await client.callTool({ name: "status" })).content[0].text, /tasks.md: active, 1\/2/);
  assert.equal((await client.callTool({ name: "next", arguments: { plan: 1 } })).isError, true);
  await assert.rejects(client.callTool({ name: "run" }), { code: -32602 });
  if (revision < "2026") await client.ping();
  assert.deepEqual(faults, []);
  await client.close();
}

(async () => {
  for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
    await talk(revision, { supportedProtocolVersions: [revision], versionNegotiation: { mode: "legacy" } });
  }
  await talk("2026-07-28", { versionNegotiation: { mode: "auto" } });
})().catch((error) => {
  console.error(error);
  process.exit(1);
});
