import { Link, Route, Switch } from "wouter";
import Approval from "../pages/approval/index.tsx";
import Approvals from "../pages/approvals/index.tsx";
import Catalog from "../pages/catalog/index.tsx";
import Deliveries from "../pages/deliveries/index.tsx";
import Entry from "../pages/entry/index.tsx";
import Ledger from "../pages/ledger/index.tsx";
import Overview from "../pages/overview/index.tsx";
import Run from "../pages/run/index.tsx";
import Runs from "../pages/runs/index.tsx";
import Tenant from "../pages/tenant/index.tsx";
import Tenants from "../pages/tenants/index.tsx";
import Topology from "../pages/topology/index.tsx";
import { Page } from "../ui/page.tsx";

export const Routes = () => (
  <Switch>
    <Route path="/" component={Overview} />
    <Route path="/tenants" component={Tenants} />
    <Route path="/tenants/:id/:tab?" component={Tenant} />
    <Route path="/ledger" component={Ledger} />
    <Route path="/ledger/:id" component={Entry} />
    <Route path="/approvals" component={Approvals} />
    <Route path="/approvals/:id" component={Approval} />
    <Route path="/runs" component={Runs} />
    <Route path="/runs/:tenant/:id" component={Run} />
    <Route path="/catalog" component={Catalog} />
    <Route path="/topology" component={Topology} />
    <Route path="/deliveries" component={Deliveries} />
    <Route>
      <Page title="No such page">
        <Link href="/">Go to the overview</Link>
      </Page>
    </Route>
  </Switch>
);
