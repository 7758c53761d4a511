/** Labelled controls. */
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<Value> {
  readonly label: string;
  /** The command line's flag for the same option. It is shown because advice, such as "raise --games", names it. */
  readonly flag?: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

interface TextFieldProps extends FieldProps<string> {
  readonly placeholder?: string;
  readonly offers?: readonly string[];
  /** If this is given, the field takes a whole number that is at least this. */
  readonly min?: number;
  readonly isRequired?: boolean;
}

function Labelled(props: { id: string; label: string; flag?: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <div>
        <label for={props.id}>{props.label}</label>
        {props.flag && <code>{props.flag}</code>}
      </div>
      {props.children}
    </div>
  );
}

export function Offers({ id, offers }: { id: string; offers: readonly string[] }): VNode {
  return (
    <datalist id={id}>
      {offers.map((offer) => (
        <option key={offer} value={offer} />
      ))}
    </datalist>
  );
}

/** These attributes stop a phone from correcting the spelling of a name or a path. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

export function TextField({
  label,
  flag,
  value,
  onChange,
  placeholder,
  offers,
  min,
  isRequired,
}: TextFieldProps): VNode {
  const id = useId();
  const common = { id, value, placeholder, required: isRequired, ...VERBATIM };
  const onInput = (event: { currentTarget: HTMLInputElement }): void => onChange(event.currentTarget.value);
  return (
    <Labelled id={id} label={label} flag={flag}>
      {min === undefined ? (
        <input {...common} list={offers && `${id}-offers`} onInput={onInput} />
      ) : (
        <input {...common} type="number" min={min} max={1e9} required={isRequired ?? true} onInput={onInput} />
      )}
      {offers && <Offers id={`${id}-offers`} offers={offers} />}
    </Labelled>
  );
}

export type SelectOptions = ReadonlyArray<readonly [value: string, label: string]>;

interface SelectProps extends FieldProps<string> {
  readonly choices: SelectOptions;
}

export function Select({ label, flag, value, onChange, choices }: SelectProps): VNode {
  const id = useId();
  return (
    <Labelled id={id} label={label} flag={flag}>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function Checkbox({ label, flag, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <span class="checkbox">
      <label>
        <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
        {label}
      </label>
      {flag && <code>{flag}</code>}
    </span>
  );
}
