export { gatewayConfig } from "./config.ts";
export { errorShapeFor, Gateway } from "./gateway.ts";
export { baseUrlOf } from "./providers/types.ts";
export { gatewayErrors, modelNamesOf, type PriceReport, reportPrices } from "./review.ts";
export { disownObjects, gatewaySchema } from "./stored/objects.ts";
export { Egress } from "./own/egress.ts";
export { OwnModels } from "./own/own-models.ts";
export { eraseOwnProviders, ownProvidersSchema, reseal } from "./own/records.ts";
export { ownProviderRoutes } from "./own/routes.ts";
