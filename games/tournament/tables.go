package tournament

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// Tables returns the standings, then a league's melee standings or a test's
// duels. The first table has one row per entry, under the headings "name" and
// "entry", so that it reads back as a field. Cells hold users' text as it is.
func (r *Result) Tables() []games.Section {
	tables := []games.Section{r.standingsTable("Standings", r.Standings)}
	if len(r.Melee) > 0 {
		tables = append(tables, r.standingsTable("Melee standings", r.Melee))
	}
	if r.Subject != nil {
		tables = append(tables, r.Subject.table())
	}
	if r.OddsMethod != "" {
		tables[0].Notes = r.oddsNotes()
	} else if r.Schedule == League {
		tables[0].Notes = []string{"A rating goes by the ratio of the points for and against in each battle, and by the opponents' ratings, not by wins."}
	}
	if r.StandsInFor != "" {
		tables[0].Notes = append(tables[0].Notes, "The "+r.StandsInFor+", by which single entries are scored against a field, may give other places.")
	}
	return tables
}

// MeetingsTable returns who scored what against whom: the head-to-head table,
// or a league's battles in the form that [ReadBattles] reads. It returns
// false if the result has neither.
func (r *Result) MeetingsTable() (games.Section, bool) {
	switch {
	case r.HeadToHead != nil:
		return r.HeadToHead.table(), true
	case len(r.Battles) > 0:
		return tabulate("Battles", r.Battles, []column[Battle]{
			{"division", func(b *Battle) string { return string(b.Division) }},
			{"season", func(b *Battle) string { return strconv.Itoa(b.Season) }},
			{"a", func(b *Battle) string { return b.A }},
			{"b", func(b *Battle) string { return b.B }},
			{"score_a", func(b *Battle) string { return exact(b.ScoreA) }},
			{"score_b", func(b *Battle) string { return exact(b.ScoreB) }},
		}), true
	}
	return games.Section{}, false
}

// ClassicTable returns the standings of Complete or Basic under RoboWar's
// headings. It returns false for the other schedules.
func (r *Result) ClassicTable() (games.Section, bool) {
	if r.Schedule != Complete && r.Schedule != Basic {
		return games.Section{}, false
	}
	return tabulate("Standings", r.Standings, []column[Standing]{
		{"Robot Name", nameCell},
		{"Solo Score", soloCell},
		{"Group Score", groupCell},
		{"Total", totalCell},
		{"WC Solo", circleOnly(circleSoloCell)},
		{"WC Group", circleOnly(circleGroupCell)},
		{"Final", circleOnly(scoreCell)},
	}), true
}

// A column is a heading, and how to fill its cell for one T.
type column[T any] struct {
	heading string
	cell    func(*T) string
}

func tabulate[T any](title string, items []T, columns []column[T]) games.Section {
	table := games.Section{Title: title, Rows: make([][]string, len(items))}
	for _, c := range columns {
		table.Header = append(table.Header, c.heading)
	}
	cells := make([]string, len(items)*len(columns))
	for i := range items {
		row := cells[i*len(columns):][:len(columns):len(columns)]
		for c := range columns {
			row[c] = columns[c].cell(&items[i])
		}
		table.Rows[i] = row
	}
	return table
}

func (r *Result) standingsTable(title string, standings []Standing) games.Section {
	var columns []column[Standing]
	add := func(heading string, cell func(*Standing) string) {
		columns = append(columns, column[Standing]{heading, cell})
	}
	if r.Schedule == League {
		add("division", func(s *Standing) string { return string(s.Division) })
	}
	add("place", func(s *Standing) string { return strconv.Itoa(s.Place) })
	if r.Schedule == Team {
		standings = rowPerMember(standings)
		add("team", nameCell)
		add("name", func(s *Standing) string { return s.Members[0] })
	} else {
		add("name", nameCell)
	}
	if !r.EntriesHidden {
		add("entry", func(s *Standing) string { return s.Entry })
	}
	add("wins", func(s *Standing) string { return number(s.Wins) })
	add("ties", func(s *Standing) string { return number(s.Ties) })
	add("losses", func(s *Standing) string { return number(s.Losses) })
	return tabulate(title, standings, append(columns, r.scoreColumns(standings)...))
}

// scoreColumns returns the score and what the schedule shows beside it.
func (r *Result) scoreColumns(standings []Standing) []column[Standing] {
	score := column[Standing]{"score", scoreCell}
	played := func(s *Standing) string { return strconv.Itoa(s.Played) }
	mean := func(s *Standing) string { return fixed(s.Score) }
	var points []column[Standing]
	if len(standings) > 0 && standings[0].Points != nil {
		points = []column[Standing]{
			{"for", func(s *Standing) string { return number(s.Points[0]) }},
			{"against", func(s *Standing) string { return number(s.Points[1]) }},
		}
	}
	switch r.Schedule {
	case Basic:
		return []column[Standing]{{"solo", soloCell}, {"group", groupCell}, score}
	case Complete:
		return []column[Standing]{
			{"solo", soloCell}, {"group", groupCell}, {"total", totalCell},
			{"wc solo", circleOnly(circleSoloCell)}, {"wc group", circleOnly(circleGroupCell)}, score,
		}
	case Test:
		return []column[Standing]{{"groups", played}, {"score", mean}}
	case League:
		columns := append(points, []column[Standing]{{"battles", played}, {"rating", mean}}...)
		if slices.ContainsFunc(standings, func(s Standing) bool { return s.Promoted }) {
			columns = append(columns, column[Standing]{"promoted", promotedCell})
		}
		return columns
	}
	columns := append(points, score)
	if len(standings) > 0 && standings[0].PerMatch != nil {
		columns = append(columns, column[Standing]{"per match", func(s *Standing) string { return text.Fitness(*s.PerMatch, 0) }})
	}
	if len(r.Tiebreaks) > 0 {
		columns = append(columns, column[Standing]{"tiebreak", func(s *Standing) string { return string(s.Tiebreak) }})
	}
	if r.OddsMethod != "" {
		columns = append(columns, []column[Standing]{
			{"expected", func(s *Standing) string { return fixed(s.Odds.Expected) }},
			{"first %", func(s *Standing) string { return fixed(100 * s.Odds.First) }},
			{"low %", func(s *Standing) string { return fixed(100 * s.Odds.FirstLow) }},
			{"high %", func(s *Standing) string { return fixed(100 * s.Odds.FirstHigh) }},
		}...)
	}
	return columns
}

// rowPerMember repeats each team's standing for each of its members.
func rowPerMember(teams []Standing) []Standing {
	var rows []Standing
	for _, team := range teams {
		for m := range team.Members {
			row := team
			if row.Members = team.Members[m : m+1]; team.Entries != nil {
				row.Entry = team.Entries[m]
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (r *Result) oddsNotes() []string {
	first := "exact, as every replay would end alike"
	if r.Replays > 0 {
		first = fmt.Sprintf("sampled from %s, with its 95%% interval from low to high", text.Count(r.Replays, "replay", "replays"))
	}
	split := "A tie for first is split evenly."
	if len(r.Tiebreaks) > 0 {
		split = "These go by score alone, so a tie for first is split evenly, whatever the tiebreaks would say."
	}
	return []string{
		"Expected score: " + r.OddsMethod + ".",
		"Chance of finishing first: " + first + ". " + split,
	}
}

func (s *Subject) table() games.Section {
	table := tabulate("Duels", s.Duels, []column[Duel]{
		{"opponent", func(d *Duel) string { return d.Opponent }},
		{"wins", func(d *Duel) string { return number(d.Wins) }},
		{"ties", func(d *Duel) string { return number(d.Ties) }},
		{"losses", func(d *Duel) string { return number(d.Losses) }},
		{"score", func(d *Duel) string { return number(d.Score) }},
		{"opponent's score", func(d *Duel) string { return number(d.OpponentScore) }},
	})
	table.Notes = []string{fmt.Sprintf("%s won %s%% of its duels.", s.Name, text.Number(100*s.ShareWon, 1))}
	return table
}

func (h *HeadToHead) table() games.Section {
	table := games.Section{
		Title:  "Head-to-head",
		Header: append([]string{"name"}, h.Names...),
		Notes:  []string{"Each cell is the row's score against the column."},
	}
	for i, scores := range h.Scores {
		row := append(make([]string, 0, 1+len(scores)), h.Names[i])
		for _, score := range scores {
			row = append(row, number(score))
		}
		row[1+i] = ""
		table.Rows = append(table.Rows, row)
	}
	return table
}

func nameCell(s *Standing) string        { return s.Name }
func scoreCell(s *Standing) string       { return number(s.Score) }
func soloCell(s *Standing) string        { return whole(s.Stages.Solo) }
func groupCell(s *Standing) string       { return whole(s.Stages.Group) }
func totalCell(s *Standing) string       { return whole(s.Stages.Solo + s.Stages.Group) }
func circleSoloCell(s *Standing) string  { return whole(s.Stages.CircleSolo) }
func circleGroupCell(s *Standing) string { return whole(s.Stages.CircleGroup) }

func promotedCell(s *Standing) string {
	if s.Promoted {
		return "yes"
	}
	return ""
}

func circleOnly(cell func(*Standing) string) func(*Standing) string {
	return func(s *Standing) string {
		if !s.Stages.InCircle {
			return ""
		}
		return cell(s)
	}
}

func whole(n int64) string    { return strconv.FormatInt(n, 10) }
func exact(x float64) string  { return strconv.FormatFloat(x, 'f', -1, 64) }
func number(x float64) string { return text.Number(x, 3) }

// fixed keeps two decimals, so that a column of means lines up.
func fixed(x float64) string {
	if s := strconv.FormatFloat(x, 'f', 2, 64); s != "-0.00" {
		return s
	}
	return "0.00"
}
