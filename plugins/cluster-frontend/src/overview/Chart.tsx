import { Link, Tooltip, TooltipTrigger } from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import type { StatusWord } from '../ui/StatusLabel';
import styles from './Chart.module.css';

export type Tone = StatusWord['tone'];

interface RowProps {
  label: string;
  href: string;
  figure: string;
  note?: ReactNode;
  /** From 0 to 1. */
  length: number;
}

const percent = (share: number): string => `${share * 100}%`;

/** Rows of bars, whose labels, figures and notes line up. */
export function Chart(props: { children: ReactNode }): JSX.Element {
  return <ul className={styles.chart}>{props.children}</ul>;
}

/** The whole row is one link. */
export function Bar(
  props: RowProps & {
    tone: Tone;
    /** Where to draw a line across, from 0 to 1. */
    limit?: number;
  },
): JSX.Element {
  const { label, href, figure, note, length, tone, limit } = props;
  return (
    <li className={styles.row}>
      <Link href={href} className={`${styles.row} ${styles.whole}`}>
        <span className={styles.label}>{label}</span>{' '}
        <span className={styles.track}>
          {length > 0 && (
            <span
              className={styles.fill}
              data-tone={tone}
              style={{ width: percent(length) }}
            />
          )}
          {limit !== undefined && (
            <span className={styles.limit} style={{ left: percent(limit) }} />
          )}
        </span>
        <span className={styles.figure}>{figure}</span>{' '}
        {note && <span className={styles.note}>{note}</span>}
      </Link>
    </li>
  );
}

/** The label is a link, and so is each segment. */
export function StackedBar(
  props: RowProps & {
    segments: { href: string; name: string; size: number; tone: Tone }[];
  },
): JSX.Element {
  const { label, href, figure, note, length, segments } = props;
  return (
    <li className={styles.row}>
      <Link href={href} className={styles.label}>
        {label}
      </Link>
      <span className={styles.track}>
        <span className={styles.segments} style={{ width: percent(length) }}>
          {segments.map(segment => (
            <TooltipTrigger key={segment.href} delay={0} closeDelay={0}>
              <Link
                href={segment.href}
                aria-label={segment.name}
                className={styles.fill}
                data-tone={segment.tone}
                style={{ flexGrow: segment.size }}
              />
              <Tooltip>{segment.name}</Tooltip>
            </TooltipTrigger>
          ))}
        </span>
      </span>
      <span className={styles.figure}>{figure}</span>
      {note && <span className={styles.note}>{note}</span>}
    </li>
  );
}

/** An entry of a legend. Each tone has a pattern as well as a colour. */
export function Key(props: { tone: Tone; children: ReactNode }): JSX.Element {
  return (
    <span className={styles.key}>
      <span className={styles.fill} data-tone={props.tone} />
      {props.children}
    </span>
  );
}
