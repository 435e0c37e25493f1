import { QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { queryClient, refresh, refreshCalls } from "./hooks";

vi.mock("./shell", () => ({ listen: vi.fn() }));

test("a refresh does not wait for a count, and the count that was under way is not taken for the new one", async () => {
  const counts: ((tokens: number) => void)[] = [];
  const count = new QueryObserver(queryClient, {
    queryKey: ["toolset_cost", {}],
    queryFn: () => new Promise<number>((resolve) => counts.push(resolve)),
  });
  const stop = count.subscribe(() => {});
  await refresh();
  await vi.waitFor(() => expect(counts).toHaveLength(2));
  counts[1]?.(20);
  counts[0]?.(10);
  await vi.waitFor(() => expect(count.getCurrentResult().data).toBe(20));
  stop();
});

test("a first reading that was under way at a change is made again", async () => {
  const readings: ((state: string) => void)[] = [];
  const run = new QueryObserver(queryClient, {
    queryKey: ["run", { id: 1 }],
    queryFn: () => new Promise<string>((resolve) => readings.push(resolve)),
  });
  const stop = run.subscribe(() => {});
  void refresh();
  readings[0]?.("running");
  await vi.waitFor(() => expect(readings).toHaveLength(2));
  readings[1]?.("queued");
  await vi.waitFor(() => expect(run.getCurrentResult().data).toBe("queued"));
  stop();
});

test("a delivery's attempt has the queue read again, and not the import that is being previewed", async () => {
  const read: string[] = [];
  const observe = (command: string): (() => void) =>
    new QueryObserver(queryClient, { queryKey: [command, {}], queryFn: async () => read.push(command) }).subscribe(
      () => {},
    );
  const stops = ["queue", "preview_import", "import_tokens"].map(observe);
  await vi.waitFor(() => expect(queryClient.isFetching()).toBe(0));
  read.length = 0;
  await refreshCalls();
  expect(read).toEqual(["queue"]);
  for (const stop of stops) stop();
});
