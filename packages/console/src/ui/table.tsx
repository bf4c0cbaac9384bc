import type { MouseEvent, ReactNode } from "react";
import type { Paged } from "../api/paged.ts";
import { Button } from "./button.tsx";
import { Loaded } from "./states.tsx";

export interface Column<Row> {
  /** Empty for a column of buttons. */
  title: string;
  cell: (row: Row) => ReactNode;
  /** `main` takes the room that is left, and its link is the whole row's. `prose` does too, and wraps. */
  look?: "main" | "prose" | "number";
  /** Left out on a phone. */
  minor?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf: (row: Row, index: number) => string | number;
  empty?: ReactNode;
}

const classOf = <Row,>({ title, look, minor }: Column<Row>) =>
  [look, minor && "minor", !title && "buttons"].filter(Boolean).join(" ");

function followMainLink({ target, currentTarget }: MouseEvent<HTMLElement>) {
  if ((target as Element).closest("a, button, dialog") || getSelection()?.toString()) return;
  currentTarget.querySelector<HTMLElement>(".main > a")?.click();
}

export function Table<Row>({ label, columns, rows, keyOf, empty }: TableProps<Row> & { rows: Row[] }) {
  if (rows.length === 0) return empty;
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} className={classOf(column)}>
                {column.title || <span className="unseen">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)} onClick={followMainLink}>
              {columns.map((column) => (
                <td key={column.title} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const ShowMore = <Row,>({ list }: { list: Paged<Row> }) =>
  list.hasNextPage && (
    <div className="more">
      <Button onClick={() => void list.fetchNextPage({ cancelRefetch: !list.isFetchingNextPage })}>
        {list.isFetchingNextPage ? "Loading…" : "Show more"}
      </Button>
    </div>
  );

export const PagedTable = <Row,>({ list, ...table }: TableProps<Row> & { list: Paged<Row> }) => (
  <div className="stack">
    <Loaded query={list}>{(rows) => <Table {...table} rows={rows} />}</Loaded>
    <ShowMore list={list} />
  </div>
);

export const byId = ({ id }: { id: string }) => id;
export const byName = ({ name }: { name: string }) => name;
