package outlook

import (
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// Table returns a row for each of some outlooks from a summary, with notes on what kind of numbers they are.
func (c Contest) Table(s Summary, outlooks ...Outlook) games.Section {
	table := games.Section{Header: []string{"chance of first", "of top tenth", "likely place", "80% interval"}}
	chance := text.Chance
	if s.Contests < 100 { // too few to see one chance in a hundred
		chance = func(share float64) string {
			return text.Number(share*float64(s.Contests), 1) + " in " + strconv.Itoa(s.Contests)
		}
		table.Notes = []string{"There was time for only a few contests, so these figures are rough."}
	}
	for _, o := range outlooks {
		table.Rows = append(table.Rows, []string{chance(o.First), chance(o.TopTenth), strconv.Itoa(o.Median), fmt.Sprintf("%d to %d", o.Low, o.High)})
	}
	if c.Portfolio > 1 && len(s.Entries) > 1 {
		table.Notes = append(table.Notes, fmt.Sprintf("The chance that one of these %d comes first is %s, if they do not meet each other.", len(s.Entries), chance(s.AnyFirst)))
	}
	table.Notes = append(table.Notes, fmt.Sprintf("Chances and places are sampled from %s with %s. They are only as good as the model of the crowd, which is %s.",
		text.Count(s.Contests, "simulated contest", "simulated contests"), text.Count(c.Entrants, "other entrant", "other entrants"), text.Plain(c.Basis)))
	if s.Rivals > 0 {
		table.Notes = append(table.Notes, fmt.Sprintf("To save time, %d entrants stood for them all. So places are coarse, and the chance of first is an upper bound.", s.Rivals))
	}
	return table
}
