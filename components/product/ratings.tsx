import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/form";
import { Choice, TextInput } from "@/components/ui/inputs";
import { Disclosure, Section } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { rateProduct, type Product } from "@/lib/api/products";

export function Ratings({ product: { id, ratings, ownRating, can } }: { product: Product }): ReactNode {
  return (
    <Section title="Ratings">
      {ratings.length === 0 && <p className="text-muted">None of its users has rated it in the last year.</p>}
      {ratings.map(({ by, score, comment, at }) => (
        <div key={by.email}>
          <p>
            <span className="font-semibold">{score} of 5</span> {comment && <q>{comment}</q>}
          </p>
          <p className="text-muted text-[13px]/5">
            {by.name}, <Time at={at} />
          </p>
        </div>
      ))}
      {can.rate && (
        <Disclosure label={ownRating ? "Change your rating" : "Rate it"}>
          <Form operation={rateProduct} values={{ id }} success="Saved.">
            <fieldset>
              <legend className="font-medium">How well does it serve you? 5 is best.</legend>
              <div className="flex flex-wrap gap-x-4">
                {[1, 2, 3, 4, 5].map((score) => (
                  <Choice
                    key={score}
                    type="radio"
                    name="score"
                    value={score}
                    label={score}
                    defaultChecked={ownRating?.score === score}
                    required
                  />
                ))}
              </div>
            </fieldset>
            <TextInput
              name="comment"
              label="Why? (optional)"
              hint="Shown with your name."
              defaultValue={ownRating?.comment ?? ""}
            />
            <Submit>Save rating</Submit>
          </Form>
        </Disclosure>
      )}
    </Section>
  );
}
