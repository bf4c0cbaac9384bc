import type { ComponentProps } from "react";

export type Look = "plain" | "primary" | "danger" | "quiet";

export const Button = ({ look = "plain", ...props }: ComponentProps<"button"> & { look?: Look }) => (
  <button type="button" className={`button ${look}`} {...props} />
);
