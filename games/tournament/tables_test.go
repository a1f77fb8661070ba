package tournament

import (
	"cmp"
	"strings"
	"testing"

	"github.com/contender/contender/internal/text"
)

func TestWriteStandingsPrintsTheFirstTable(t *testing.T) {
	game, entries := armies(t, 1200)
	results := []*Result{mustRun(t, game, fieldOf(entries...), Options{})}
	for _, opts := range everySchedule {
		results = append(results, mustRun(t, game, fieldOf(entries[:8]...), opts))
	}
	for _, result := range results {
		var got, want strings.Builder
		table := result.Tables()[0]
		if err := cmp.Or(result.WriteStandings(&got, 3), text.WriteTable(&want, table.Header, table.Rows)); err != nil || got.String() != want.String() {
			t.Errorf("%s: got %v and\n%.2000s\nwant\n%.2000s", result.Schedule, err, &got, &want)
		}
	}
}
