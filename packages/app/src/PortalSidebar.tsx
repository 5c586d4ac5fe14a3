import {
  Link,
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  useSidebarOpenState,
} from '@backstage/core-components';
import type { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import { RiMenuLine } from '@remixicon/react';
import type { JSX } from 'react';
import { Mark } from './Mark';
import styles from './PortalSidebar.module.css';

function Logo(): JSX.Element {
  const { isOpen } = useSidebarOpenState();
  return (
    <Link to="/" underline="none" aria-label="Slipway">
      <span className={styles.logo}>
        <Mark size={32} />
        {isOpen && 'Slipway'}
      </span>
    </Link>
  );
}

export function PortalSidebar({
  navItems,
}: NavContentComponentProps): JSX.Element {
  const nav = navItems.withComponent(({ href, icon, title }) => (
    <SidebarItem to={href} icon={() => icon} text={title} />
  ));
  return (
    <Sidebar>
      <Logo />
      <SidebarGroup label="Menu" icon={<RiMenuLine />}>
        {nav.take('page:cluster/clusters')}
        {nav.take('page:cluster/requests')}
        {nav.take('page:scaffolder')}
        {nav.take('page:catalog')}
        <SidebarSpace />
        <SidebarDivider />
        <NotificationsSidebarItem />
        {nav.take('page:user-settings')}
      </SidebarGroup>
    </Sidebar>
  );
}
