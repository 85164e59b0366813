import { expect, test } from "vitest";
import { folderWith } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { figure, press, state, visit } from "./support.js";

const UNITS = "Unit,Cost,Power\nLevy,10,1\nSpears,20,3\nGiant,50,5\n";
const MUSTER = `data units from "units.csv"
rule legal(force) { return count(force == "Giant") <= 1 }
input limit = 100 in 100..200 step 20 "Limit"
input red = "10 Levy" in armies(units.cost, limit, legal) "Red army"
input blue = "10 Levy" in armies(units.cost, 100) "Blue army"
a, b = sum([u.power for u in red]), sum([u.power for u in blue])
ask wins = chance(flip(a / (a + b))) "Red wins"
find best red for wins
price units.cost in 5..100 step 5 keeping "Levy" for wins over red, blue
`;

test("an army is built unit by unit, and a refused list waits in its boxes", async () => {
  const folder = folderWith({ "muster.odds": MUSTER, "units.csv": UNITS });
  const page = await visit(await serve(folder, ["muster.odds", "--port", "0"]));
  const red = page.getByRole("group", { name: "Red army" });
  const [points, reason] = [expect.poll(() => red.locator(".points").textContent()), red.getByRole("alert")];
  await page.locator(".status", { hasText: /^\d+% · / }).waitFor();
  await state(page, "done");
  expect(await page.locator("#findings-the-list-to-fear .answer").first().textContent()).toContain(
    "the list to fear is “5 Spears”",
  );
  await points.toBe("100 of 100 points");

  await red.getByLabel("Spears").fill("1");
  await reason.getByText("it costs 120, and the limit is 100. The report is for “10 Levy”.").waitFor();
  await state(page, "done");
  await points.toBe("120 of 100 points");
  await figure(page).toBe("50.0%");

  // 13 power against 10.
  await page.getByRole("slider").fill("120");
  await figure(page).toBe("56.5%");
  await points.toBe("120 of 120 points");
  expect(await reason.count()).toBe(0);

  await red.getByLabel("Levy").fill("0");
  await figure(page).toBe("23.1%");
  await red.getByLabel("Giant").fill("2");
  await reason.getByText(/the rule "legal" does not allow it.*The report is for “Spears”/).waitFor();
  await state(page, "done");
  expect(await red.getByLabel("Giant").inputValue()).toBe("2");
  await red.getByLabel("Giant").fill("1");
  await figure(page).toBe("44.4%");

  await red.getByLabel("Giant").fill("3");
  await reason.waitFor();
  await press(page, "Reset inputs");
  await figure(page).toBe("50.0%");
  await points.toBe("100 of 100 points");
  expect(await reason.count()).toBe(0);
});
