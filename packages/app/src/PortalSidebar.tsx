import {
  Link,
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  useSidebarOpenState,
} from '@backstage/core-components';
import { identityApiRef, useApi } from '@backstage/frontend-plugin-api';
import type { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import { useUserProfile } from '@backstage/plugin-user-settings';
import {
  RiLogoutBoxLine,
  RiMenuLine,
  RiNotification3Line,
} from '@remixicon/react';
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

function SwitchUser(): JSX.Element {
  const identity = useApi(identityApiRef);
  const { displayName } = useUserProfile();
  const { isOpen } = useSidebarOpenState();
  return (
    <>
      <SidebarItem
        icon={() => <RiLogoutBoxLine />}
        text="Switch user"
        onClick={() => identity.signOut()}
      />
      <div className={styles.user}>
        {isOpen && displayName && `Signed in as ${displayName}`}
      </div>
    </>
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
        {nav.take('page:cluster/overview')}
        {nav.take('page:cluster/clusters')}
        {nav.take('page:cluster/requests')}
        {nav.take('page:cluster/campaigns')}
        {nav.take('page:cluster/targets')}
        {nav.take('page:cluster/audit')}
        {nav.take('page:scaffolder')}
        {nav.take('page:catalog')}
        <SidebarSpace />
        <SidebarDivider />
        <NotificationsSidebarItem
          renderItem={({ unreadCount, ...link }) => (
            <SidebarItem
              {...link}
              icon={() => <RiNotification3Line />}
              text="Notifications"
              hasNotifications={unreadCount > 0}
            />
          )}
        />
        {nav.take('page:user-settings')}
        <SwitchUser />
      </SidebarGroup>
    </Sidebar>
  );
}
