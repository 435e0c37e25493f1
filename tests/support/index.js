export { freePort, hang, json, mock } from "./mock.js";
export { modelMock } from "./models.js";
export { bridgeMock, connectorMock, senlerMock, textRow, verifiesBridge, verifiesSenler } from "./platforms.js";
export { APP, CLI, needsTestData, REPOSITORY, sandbox, TEST_DATA } from "./sandbox.js";
export { IS_WINDOWS_BUILD, needs, SYSTEM } from "./system.js";
export { deferred, PATIENCE_MS, until } from "./wait.js";
