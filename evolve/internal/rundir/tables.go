package rundir

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/contender/contender/games/roster"
)

// A savedRun is a run as its folder holds it, whatever its game.
type savedRun struct {
	Manifest
	*Checkpoint
}

// stateTables returns the CSV files that need no final.
func (s savedRun) stateTables() []document {
	tables := []document{historyTable(s.shown, s.Checkpoint), s.populationTable()}
	if s.Map != nil {
		tables = append(tables, s.mapTable())
	}
	return tables
}

// tables returns a finished run's CSV files.
func (s savedRun) tables() []document {
	tables := append(s.stateTables(), bestTable(s.Findings.Best, s.Findings.Prospects))
	if champions := s.Findings.Champions; len(champions.Names) > 0 {
		rows := make([][]string, len(champions.Names))
		for i, generation := range champions.Names {
			rows[i] = []string{generation}
			for _, lead := range champions.Leads[i] {
				rows[i] = append(rows[i], cell(lead))
			}
		}
		tables = append(tables, csvDocument(championsFile, append([]string{"generation"}, champions.Names...), rows))
	}
	if len(s.Findings.Opponents) > 0 {
		var rows [][]string
		for i, entry := range s.Findings.Opponents {
			rows = append(rows, []string{"opponent " + strconv.Itoa(i+1), entry})
		}
		tables = append(tables, csvDocument(opponentsFile, []string{"name", "entry"}, rows))
	}
	return tables
}

// populationTable lists the last generation, fittest first.
func (s savedRun) populationTable() document {
	header := []string{"name", "entry", "fitness"}
	if s.shown.Unranked {
		header = header[:2]
	}
	members := slices.Clone(s.Members)
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.Fitness, a.Fitness) })
	rows := make([][]string, len(members))
	for i, m := range members {
		rows[i] = []string{"member " + strconv.Itoa(i+1), m.Entry, cell(m.Fitness)}[:len(header)]
	}
	return csvDocument(populationFile, header, rows)
}

func bestTable(best []Finalist, prospects *Prospects) document {
	header := []string{"name", "entry", "fitness", "margin", "method"}
	if prospects != nil {
		header = append(header, "first", "top_tenth", "median", "low", "high")
	}
	rows := make([][]string, len(best))
	for i, f := range best {
		rows[i] = []string{"best " + strconv.Itoa(i+1), f.Entry, strconv.FormatFloat(f.Fitness, 'g', -1, 64), cell(f.Margin), f.Method}
		if prospects != nil {
			o := prospects.Entries[i]
			rows[i] = append(rows[i], cell(o.First), cell(o.TopTenth), strconv.Itoa(o.Median), strconv.Itoa(o.Low), strconv.Itoa(o.High))
		}
	}
	return csvDocument(bestFile, header, rows)
}

// historyTable leaves out the columns that a run does not measure.
func historyTable(s shownSettings, c *Checkpoint) document {
	type column struct {
		name  string
		shown bool
		cell  func(*Record) string
	}
	columns := []column{
		{"generation", true, func(r *Record) string { return strconv.Itoa(r.Generation) }},
		{"best", !s.Unranked, func(r *Record) string { return cell(r.Best) }},
		{"mean", !s.Unranked, func(r *Record) string { return cell(r.Mean) }},
		{"spread", !s.Unranked, func(r *Record) string { return cell(r.Spread) }},
		{"yardstick", s.Yardstick > 0, func(r *Record) string { return cell(r.Yardstick) }},
		{"best_yardstick", s.Yardstick > 0, func(r *Record) string { return cell(r.BestYardstick) }},
		{"diversity", true, func(r *Record) string { return cell(r.Diversity) }},
		{"matches", true, func(r *Record) string { return strconv.FormatInt(r.Matches, 10) }},
		{"events", s.Events > 0, func(r *Record) string { return strconv.FormatInt(r.Events, 10) }},
		{"drawn", s.Schedule == "", func(r *Record) string { return cell(r.Drawn) }},
	}
	for t, trait := range c.Traits {
		columns = append(columns,
			column{trait.Name + "_mean", true, func(r *Record) string { return cell(r.TraitMeans[t]) }},
			column{trait.Name + "_sd", true, func(r *Record) string { return cell(r.TraitDeviations[t]) }})
	}
	columns = append(columns, column{"champion", true, func(r *Record) string { return r.Champion }})

	var header []string
	rows := make([][]string, len(c.History))
	for _, column := range columns {
		if column.shown {
			header = append(header, column.name)
			for g := range rows {
				rows[g] = append(rows[g], column.cell(&c.History[g]))
			}
		}
	}
	return csvDocument(historyFile, header, rows)
}

func cell(x float64) string { return strconv.FormatFloat(x, 'g', 10, 64) }

func csvDocument(name string, header []string, rows [][]string) document {
	var buffer bytes.Buffer
	_ = roster.WriteCSV(&buffer, header, rows) // a buffer cannot fail
	return document{name, buffer.Bytes()}
}
