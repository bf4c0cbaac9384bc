// The guard as a function of addresses. Nothing here opens a connection.
import { expect, test } from "vitest";
import { Egress } from "../src/own/egress.ts";

const strict = new Egress([]);

test.each(
  [
    [
      "0.0.0.0",
      "10.0.0.1",
      "100.64.0.1",
      "127.0.0.1",
      "127.255.255.254",
      "169.254.169.254",
      "172.16.0.1",
      "172.31.255.255",
    ],
    ["192.0.0.192", "192.168.1.1", "198.18.0.1", "224.0.0.1", "255.255.255.255", "168.63.129.16"],
    ["::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd00:ec2::254", "ff02::1", "2001:db8::1"],
    [
      "::ffff:127.0.0.1",
      "::ffff:a9fe:a9fe",
      "::127.0.0.1",
      "64:ff9b::7f00:1",
      "2002:7f00:1::",
      "2001:0:7f00:1::",
    ],
    ["localhost", ""],
  ].flat(),
)("refuses %j", (address) => {
  expect(strict.permits(address)).toBe(false);
});

test.each(["1.1.1.1", "9.255.255.255", "11.0.0.0", "172.32.0.1", "100.128.0.1", "2606:4700::1111"])(
  "permits %s",
  (address) => {
    expect(strict.permits(address)).toBe(true);
  },
);

test("egress.allow opens its ranges and no more", () => {
  const egress = new Egress(["10.20.0.0/16", "127.0.0.1", "fd12::/16"]);
  const addresses = [
    "10.20.3.4",
    "::ffff:10.20.3.4",
    "127.0.0.1",
    "fd12::7",
    "10.21.0.1",
    "127.0.0.2",
    "::1",
  ];
  expect(addresses.filter((address) => egress.permits(address))).toEqual(addresses.slice(0, 4));
});

test.each([
  "http://2130706433",
  "http://0x7f.1",
  "http://0177.0.0.1",
  "http://[::ffff:127.0.0.1]",
  "http://0",
])("sees the address in %s", (url) => {
  expect(strict.refusesHost(new URL(url).hostname)).toBe(true);
});

test("allowing IPv6 allows no IPv4 address, however it is written", () => {
  const egress = new Egress(["::/0"]);
  expect(["fd12::7", "127.0.0.1", "::ffff:127.0.0.1"].map((address) => egress.permits(address))).toEqual([
    true,
    false,
    false,
  ]);
});
