import { Plus } from "lucide-react";
import { useState } from "react";
import { dollars } from "../money.ts";

export function Balance({
  balance,
  topUp,
  onTopUp,
}: {
  balance: string;
  topUp: string;
  onTopUp: () => void;
}) {
  const [full, setFull] = useState(Number(topUp));
  if (Number(balance) > full) setFull(Number(balance));
  const share = Number(balance) / full;
  return (
    <div className="balance">
      <div className="gauge">
        <span id="balance">Balance</span>
        <data value={balance} title={`$${balance}`}>
          {dollars(balance)}
        </data>
        <div
          role="meter"
          aria-labelledby="balance"
          aria-valuemax={full}
          aria-valuenow={Number(balance)}
          aria-valuetext={dollars(balance)}
        >
          <div className={share < 0.25 ? "low" : ""} style={{ width: `${share * 100}%` }} />
        </div>
      </div>
      <button onClick={onTopUp} title={`Adds $${topUp} of play money`}>
        <Plus /> Top up
      </button>
    </div>
  );
}
