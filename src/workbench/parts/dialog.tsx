import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** If this is given, the dialog is a form, and `action` is the label of its submit button. */
  readonly onSubmit?: () => void;
  readonly action?: string;
  /** The reason why the form cannot be submitted yet. An empty text disables the button and shows no reason. */
  readonly objection?: string;
  readonly children: ComponentChildren;
}

/** The browser's own modal dialog, which holds the focus, closes on Escape, and gives the focus back. */
export function Dialog({ title, onClose, onSubmit, action, objection, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (objection === undefined) onSubmit?.();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <form onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {children}
        <p class="objection" role="status">
          {objection}
        </p>
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {onSubmit ? "Cancel" : "Close"}
          </button>
          {onSubmit && (
            <button type="submit" class="primary" disabled={objection !== undefined}>
              {action}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

interface DialogButtonProps {
  readonly label: string;
  readonly disabled?: boolean;
  readonly children: (close: () => void) => VNode;
}

/** A button that opens the dialog that its child makes. */
export function DialogButton({ label, disabled, children }: DialogButtonProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}
