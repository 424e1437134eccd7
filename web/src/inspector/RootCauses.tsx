import type { RootCause } from "schedlab";
import { Place } from "../components/Place";
import { Prose } from "../components/Prose";
import { Message, Section } from "./parts";

export function RootCauses({ causes }: { causes: RootCause[] }) {
  return (
    <Section title="The cause behind it">
      {causes.map((cause) => (
        <div key={cause.text} class="root-cause">
          <p>
            <Prose text={cause.text} /> <Place at={cause} />
          </p>
          {cause.quote && <Message text={cause.quote} />}
        </div>
      ))}
    </Section>
  );
}
