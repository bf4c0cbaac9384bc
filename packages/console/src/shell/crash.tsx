import { Component, type ReactNode } from "react";
import { Problem } from "../ui/states.tsx";

/** Keeps the navigation when a page throws, or its code is gone because Tollway was upgraded. */
export class Crash extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    const explained = new Error(`This page could not be shown: ${error.message}`);
    return <Problem error={explained} retry={() => location.reload()} />;
  }
}
