// An invented deployment for the console to show: its config, its tools and its tenants.

const model = (provider, name, input, output, cacheRead) => ({
  provider,
  model: name,
  cost: { input, output, cacheRead },
});

/** Every provider is the test provider, so a call that is tried from the console goes nowhere. */
export const CONFIG = {
  providers: { openai: { type: "test" }, anthropic: { type: "test" }, gpu: { type: "test" } },
  models: {
    fast: model("openai", "gpt-5-mini", "0.25", "2", "0.025"),
    smart: model("anthropic", "claude-sonnet-4-5", "3", "15", "0.3"),
    deep: model("openai", "gpt-5", "1.25", "10", "0.125"),
    private: model("gpu", "Qwen/Qwen3-8B", "0.1", "0.3", "0.01"),
  },
  plans: {
    free: { markup: "50%", included: { amount: 2 }, budgets: [{ limit: 1, period: "day", per: "user" }] },
    prepaid: { markup: "40%", overage: 0 },
    pro: { markup: "30%", included: { amount: 20 }, overage: 50 },
    enterprise: { markup: "20%", included: { amount: 25 }, overage: "unlimited" },
  },
  tools: {
    crm: {
      module: "./tools.mjs",
      overrides: { enrich_company: { charge: "0.02" }, send_email: { charge: "0.002", approval: "review" } },
    },
  },
};

export const TOOLS_MODULE = `
const tool = (name, effect, description, ...fields) => ({
  name, effect, description,
  input: { type: "object", required: fields, properties: Object.fromEntries(fields.map((field) => [field, { type: "string" }])) },
  run: (args, { caller }) => ({ done: name, tenant: caller.tenant, ...args }),
});
export default [
  tool("search_contacts", "read", "Finds contacts by name or company.", "query"),
  tool("enrich_company", "read", "Looks up a company's size and industry.", "domain"),
  tool("send_email", "write", "Sends an email to a contact.", "to", "subject"),
  tool("delete_contact", "destructive", "Deletes a contact for good.", "id"),
];`;

/** Each is `[name, plan, its share of the calls]`. */
const COMPANIES = [
  ["Northwind Traders", "enterprise", 26],
  ["Acme Robotics", "enterprise", 18],
  ["Halcyon Health", "pro", 14],
  ["Brightline Logistics", "pro", 11],
  ["Kestrel Analytics", "pro", 8],
  ["Müller & Söhne", "prepaid", 6],
  ["Tidewater Legal", "pro", 5],
  ["Juniper Studio", "prepaid", 4],
  ["Orchard Learning", "pro", 4],
  ["Paper Lantern", "prepaid", 2.6],
  ["Fernhill Bakery", "free", 0.8],
  ["Solo Sketch", "free", 0.6],
];

/** Past the first dozen come their small namesakes, which between them make most of the calls. */
export function tenantAt(index) {
  const [company, plan, weight] = COMPANIES[index % COMPANIES.length];
  const round = Math.floor(index / COMPANIES.length);
  const name = round === 0 ? company : `${company} ${round + 1}`;
  const id = name
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .replace(/\W+/g, "-")
    .toLowerCase();
  const billingId = plan === "free" ? undefined : `cus_${(48_271_000 + index * 7919).toString(36)}`;
  return { id, settings: { name, plan, billingId }, weight: round === 0 ? weight : weight / 10 };
}
