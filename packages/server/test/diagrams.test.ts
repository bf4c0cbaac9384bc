import { createCatalog } from "@tollway/tools";
import { describe, expect, test } from "vitest";
import { createDiagramProduct } from "../src/demo/diagrams/product.ts";
import { toSvg, toText } from "../src/demo/diagrams/render.ts";

function setUp() {
  const product = createDiagramProduct();
  const catalog = createCatalog([{ name: "diagrams", tools: product.tools }]);
  const as =
    (tenant: string) =>
    async (name: string, args = {}) => {
      const tool = catalog.tools.find((candidate) => candidate.name === name)!;
      const checked = await tool.input.check(args);
      if ("problems" in checked) throw new Error(checked.problems);
      const signal = new AbortController().signal;
      return tool.run(checked.args, { caller: { tenant, user: null }, signal, progress() {} });
    };
  return { product, catalog, acme: as("acme"), globex: as("globex") };
}

describe("the tools", () => {
  test("need no approval", () => {
    expect(setUp().catalog.warnings).toEqual([]);
  });

  test("build a diagram by title and label, in any letter case", async () => {
    const { product, acme } = setUp();
    await acme("create_diagram", { title: "Shop" });
    await acme("add_box", { diagram: "Shop", label: "Cart" });
    await acme("add_box", { diagram: "shop", label: "Till" });
    await acme("connect_boxes", { diagram: "Shop", from: "Cart", to: "Till" });
    await acme("connect_boxes", { diagram: "Shop", from: "cart", to: "TILL", label: "pay" });

    const shop = {
      title: "Shop",
      boxes: ["Cart", "Till"],
      arrows: [{ from: "Cart", to: "Till", label: "pay" }],
    };
    expect(product.list("acme")).toEqual([shop]);
    expect(await acme("list_diagrams")).toEqual({ diagrams: [{ ...shop, arrows: 1 }] });
    expect(await acme("show_diagram", { diagram: "Shop" })).toBe(toText(shop));
    expect(await acme("show_diagram", { diagram: "Shop", format: "svg" })).toBe(toSvg(shop));
  });

  test("say what exists when a name is wrong or taken", async () => {
    const { acme } = setUp();
    await acme("create_diagram", { title: "Shop" });
    await acme("add_box", { diagram: "Shop", label: "Cart" });

    await expect(acme("create_diagram", { title: "shop" })).rejects.toThrow("already exists");
    await expect(acme("add_box", { diagram: "Shop", label: "Cart" })).rejects.toThrow("already exists");
    await expect(acme("show_diagram", { diagram: "Ship" })).rejects.toThrow('Your diagrams: "Shop".');
    await expect(acme("connect_boxes", { diagram: "Shop", from: "Cart", to: "Till" })).rejects.toThrow(
      'There is no box "Till". Boxes: "Cart".',
    );
  });

  test("never show one tenant another's diagram, or let them change it", async () => {
    const { product, acme, globex } = setUp();
    await acme("create_diagram", { title: "Plans" });
    await acme("add_box", { diagram: "Plans", label: "Merger" });

    expect(await globex("list_diagrams")).toEqual({ diagrams: [] });
    const args = { diagram: "Plans", label: "Spy", from: "Merger", to: "Merger", tenant: "acme" };
    for (const name of ["show_diagram", "add_box", "connect_boxes"]) {
      await expect(globex(name, args)).rejects.toThrow("Your diagrams: none yet.");
    }
    await globex("create_diagram", { title: "Plans" });
    expect(product.list("globex")).toEqual([{ title: "Plans", boxes: [], arrows: [] }]);
    expect(product.list("acme")).toEqual([{ title: "Plans", boxes: ["Merger"], arrows: [] }]);
  });

  test("bound what a tenant can store", async () => {
    const { acme, globex } = setUp();
    const repeat = async (step: (count: number) => Promise<unknown>) => {
      for (let count = 0; count < 100; count++) await step(count);
    };
    const arrow = (count: number) => ({
      diagram: "0",
      from: `${count % 10}`,
      to: `${Math.floor(count / 10)}`,
    });

    await expect(acme("create_diagram", { title: "x".repeat(61) })).rejects.toThrow("title");
    await expect(repeat((count) => acme("create_diagram", { title: `${count}` }))).rejects.toThrow(
      "50 diagrams",
    );
    await expect(repeat((count) => acme("add_box", { diagram: "0", label: `${count}` }))).rejects.toThrow(
      "30 boxes",
    );
    await expect(repeat((count) => acme("connect_boxes", arrow(count)))).rejects.toThrow("60 arrows");
    await expect(globex("create_diagram", { title: "0" })).resolves.toContain("Created");
  });
});

describe("drawing", () => {
  test("follows the arrows down, and routes branches and cycles round the side", () => {
    const text = toText({
      title: "Orders",
      boxes: ["API", "Browser", "Queue", "数据库"],
      arrows: [
        { from: "Browser", to: "API", label: "HTTPS" },
        { from: "API", to: "Queue" },
        { from: "API", to: "数据库", label: "reads" },
        { from: "Queue", to: "Queue", label: "retry" },
        { from: "Queue", to: "数据库" },
        { from: "数据库", to: "API" },
      ],
    });
    expect(text).toMatchInlineSnapshot(`
      "Orders

      ┌───────────┐
      │  Browser  │
      └─────┬─────┘
            │ HTTPS
            ▼
      ┌───────────┐
      │    API    │◀────────────┐
      │           ├─ reads ───┐ │
      └─────┬─────┘           │ │
            │                 │ │
            ▼                 │ │
      ┌───────────┐           │ │
      │   Queue   │◀────────┐ │ │
      │           ├─ retry ─┘ │ │
      └─────┬─────┘           │ │
            │                 │ │
            ▼                 │ │
      ┌───────────┐           │ │
      │  数据库   │◀──────────┘ │
      │           ├─────────────┘
      └───────────┘"
    `);
  });

  test("shows an empty diagram", () => {
    const empty = { title: "Blank", boxes: [], arrows: [] };
    expect(toText(empty)).toBe("Blank\n\n(no boxes yet)");
    expect(toSvg(empty)).not.toMatch(/NaN|Infinity/);
  });

  const withText = (text: string) => ({
    title: text,
    boxes: [text, "B"],
    arrows: [
      { from: text, to: "B", label: text },
      { from: "B", to: text, label: text },
    ],
  });

  test("strips control characters", () => {
    const dirty = withText("a\u001b\u0007\u009b\u202e\r\nb");
    expect(toText(dirty)).toBe(toText(withText("a b")));
    expect(toSvg(dirty)).toBe(toSvg(withText("a b")));
  });

  test("escapes users' text in SVG", () => {
    const svg = toSvg(withText('<b a="1">&'));
    expect(svg).not.toContain("<b");
    expect(svg.split("&#60;b a=&#34;1&#34;&#62;&#38;")).toHaveLength(5);
  });
});
