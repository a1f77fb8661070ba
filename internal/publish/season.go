package publish

import (
	"cmp"
	"io"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/season"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// Season returns a season's standings. The command is the one that repeats them.
func Season(result *season.Result, command string) *Results {
	r := &Results{
		title:    cmp.Or(result.Title, "Season standings"),
		summary:  result.Summary(),
		tables:   []games.Section{result.Table()},
		explorer: &explorer{},
		command:  command,
		settings: []plots.Fact{{Name: "by", Value: string(result.By)}},
		encode:   func(w io.Writer) error { return text.WriteJSON(w, result) },
	}
	if result.Best > 0 {
		r.settings = append(r.settings, plots.Fact{Name: "best", Value: strconv.Itoa(result.Best)})
	}
	scores := make([]score, len(result.Standings))
	for i, s := range result.Standings {
		scores[i] = score{place: s.Place, name: s.Name, value: s.Total}
	}
	r.addScores(scores, "total")
	if climber, ok := result.Climber(); ok {
		r.headline = append(r.headline, plots.Fact{Name: "Highest climber", Value: climber})
	}
	return r
}
