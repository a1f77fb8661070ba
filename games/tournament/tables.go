package tournament

import (
	"fmt"
	"io"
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

// WriteStandings writes the header and rows of the first of [Result.Tables] as text
// in aligned columns, without holding them in memory. Workers is as in [Options].
func (r *Result) WriteStandings(w io.Writer, workers int) error {
	return lazyTable(r.standingColumns(r.Standings)).Write(w, workers)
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
			textColumn("division", func(b *Battle) string { return string(b.Division) }),
			textColumn("season", func(b *Battle) string { return strconv.Itoa(b.Season) }),
			textColumn("a", func(b *Battle) string { return b.A }),
			textColumn("b", func(b *Battle) string { return b.B }),
			textColumn("score_a", func(b *Battle) string { return exact(b.ScoreA) }),
			textColumn("score_b", func(b *Battle) string { return exact(b.ScoreB) }),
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
		textColumn("Robot Name", nameCell),
		textColumn("Solo Score", soloCell),
		textColumn("Group Score", groupCell),
		textColumn("Total", totalCell),
		textColumn("WC Solo", circleOnly(circleSoloCell)),
		textColumn("WC Group", circleOnly(circleGroupCell)),
		textColumn("Final", circleOnly(scoreCell)),
	}), true
}

// standingColumns returns the rows and columns of a table of standings.
func (r *Result) standingColumns(standings []Standing) (rows []Standing, columns []column[Standing]) {
	add := func(c column[Standing]) { columns = append(columns, c) }
	if r.Schedule == League {
		add(textColumn("division", func(s *Standing) string { return string(s.Division) }))
	}
	add(numberColumn("place", func(s *Standing) float64 { return float64(s.Place) }))
	if r.Schedule == Team {
		standings = rowPerMember(standings)
		add(textColumn("team", nameCell))
		add(textColumn("name", func(s *Standing) string { return s.Members[0] }))
	} else {
		add(textColumn("name", nameCell))
	}
	if !r.EntriesHidden {
		add(textColumn("entry", func(s *Standing) string { return s.Entry }))
	}
	add(numberColumn("wins", func(s *Standing) float64 { return s.Wins }))
	add(numberColumn("ties", func(s *Standing) float64 { return s.Ties }))
	add(numberColumn("losses", func(s *Standing) float64 { return s.Losses }))
	return standings, append(columns, r.scoreColumns(standings)...)
}

func (r *Result) standingsTable(title string, standings []Standing) games.Section {
	rows, columns := r.standingColumns(standings)
	return tabulate(title, rows, columns)
}

// scoreColumns returns the score and what the schedule shows beside it.
func (r *Result) scoreColumns(standings []Standing) []column[Standing] {
	score := numberColumn("score", func(s *Standing) float64 { return s.Score })
	played := func(s *Standing) string { return strconv.Itoa(s.Played) }
	mean := func(s *Standing) string { return fixed(s.Score) }
	var points []column[Standing]
	if len(standings) > 0 && standings[0].Points != nil {
		points = []column[Standing]{
			numberColumn("for", func(s *Standing) float64 { return s.Points[0] }),
			numberColumn("against", func(s *Standing) float64 { return s.Points[1] }),
		}
	}
	switch r.Schedule {
	case Basic:
		return []column[Standing]{textColumn("solo", soloCell), textColumn("group", groupCell), score}
	case Complete:
		return []column[Standing]{
			textColumn("solo", soloCell), textColumn("group", groupCell), textColumn("total", totalCell),
			textColumn("wc solo", circleOnly(circleSoloCell)), textColumn("wc group", circleOnly(circleGroupCell)), score,
		}
	case Test:
		return []column[Standing]{textColumn("groups", played), textColumn("score", mean)}
	case League:
		columns := append(points, []column[Standing]{textColumn("battles", played), textColumn("rating", mean)}...)
		if slices.ContainsFunc(standings, func(s Standing) bool { return s.Promoted }) {
			columns = append(columns, textColumn("promoted", promotedCell))
		}
		return columns
	}
	columns := append(points, score)
	if len(standings) > 0 && standings[0].PerMatch != nil {
		columns = append(columns, textColumn("per match", func(s *Standing) string { return text.Fitness(*s.PerMatch, 0) }))
	}
	if len(r.Tiebreaks) > 0 {
		columns = append(columns, textColumn("tiebreak", func(s *Standing) string { return string(s.Tiebreak) }))
	}
	if r.OddsMethod != "" {
		columns = append(columns, []column[Standing]{
			textColumn("expected", func(s *Standing) string { return fixed(s.Odds.Expected) }),
			textColumn("first %", func(s *Standing) string { return fixed(100 * s.Odds.First) }),
			textColumn("low %", func(s *Standing) string { return fixed(100 * s.Odds.FirstLow) }),
			textColumn("high %", func(s *Standing) string { return fixed(100 * s.Odds.FirstHigh) }),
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
		textColumn("opponent", func(d *Duel) string { return d.Opponent }),
		numberColumn("wins", func(d *Duel) float64 { return d.Wins }),
		numberColumn("ties", func(d *Duel) float64 { return d.Ties }),
		numberColumn("losses", func(d *Duel) float64 { return d.Losses }),
		numberColumn("score", func(d *Duel) float64 { return d.Score }),
		numberColumn("opponent's score", func(d *Duel) float64 { return d.OpponentScore }),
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
func number(x float64) string { return text.Number(x, decimals) }

// fixed keeps two decimals, so that a column of means lines up.
func fixed(x float64) string {
	if s := strconv.FormatFloat(x, 'f', 2, 64); s != "-0.00" {
		return s
	}
	return "0.00"
}
