export { gatewayConfig } from "./config.ts";
export { errorShapeFor, Gateway } from "./gateway.ts";
export { baseUrlOf } from "./providers/types.ts";
export { gatewayErrors, modelNamesOf, type PriceReport, reportPrices } from "./review.ts";
export { gatewaySchema } from "./stored/objects.ts";
