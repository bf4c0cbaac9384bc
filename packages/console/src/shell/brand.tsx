import logo from "./logo.svg";

export const Brand = () => (
  <span className="brand">
    <img src={logo} alt="" width={22} height={22} />
    Tollway
  </span>
);
