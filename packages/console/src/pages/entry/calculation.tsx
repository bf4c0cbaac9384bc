import type { Entry } from "@tollway/client";
import { decimalsOf } from "../../lib/money.ts";
import { count } from "../../lib/text.ts";
import { Section } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { Money } from "../../ui/values.tsx";
import { breakdownOf } from "./breakdown.ts";

function aboutRates({ plan, tier, usage }: Entry): string {
  const sentences = [
    `At the rates of the plan ${plan}${tier ? ` and the ${tier} service tier` : ""}, as they were when the call started.`,
    usage.reasoning > 0 && `Output includes ${count(usage.reasoning)} reasoning tokens.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function Calculation({ entry }: { entry: Entry }) {
  const { items, adjustments } = breakdownOf(entry);
  const amounts = [...items, ...adjustments].map(({ amount }) => amount);
  const decimals = Math.max(...[...amounts, entry.charge].map(decimalsOf));
  const rateDecimals = Math.max(...items.map(({ rate }) => decimalsOf(rate)));
  if (amounts.length === 0)
    return <Empty title="Nothing was charged">This call used nothing that has a price.</Empty>;
  return (
    <Section title="Why this charge" about={aboutRates(entry)}>
      <div className="table">
        <table aria-label="Calculation">
          <thead>
            <tr>
              <th>Item</th>
              <th className="number">Quantity</th>
              <th className="number">Rate</th>
              <th className="number">Amount</th>
            </tr>
          </thead>
          <tbody>
            {items.map(({ pass, label, quantity, rate, isTokens, amount }, index) => (
              <tr key={index}>
                <td className="prose">
                  {label} {pass && <small>{pass}</small>}
                </td>
                <td className="number">{count(quantity)}</td>
                <td className="number">
                  <Money amount={rate} decimals={rateDecimals} /> <small>{isTokens ? "/ 1M" : "each"}</small>
                </td>
                <td className="number">
                  <Money amount={amount} decimals={decimals} />
                </td>
              </tr>
            ))}
            {adjustments.map(({ label, amount }) => (
              <tr key={label}>
                <td className="prose muted" colSpan={3}>
                  {label}
                </td>
                <td className="number">
                  <Money amount={amount} decimals={decimals} />
                </td>
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <td colSpan={3}>Charge</td>
              <td className="number">
                <Money amount={entry.charge} decimals={decimals} />
              </td>
            </tr>
          </tfoot>
        </table>
      </div>
    </Section>
  );
}
