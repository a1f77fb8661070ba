package report

import (
	"io"
	"strconv"

	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/games/roster"
)

// A File is a CSV file of an analysis.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Files returns the CSV files, of which the first is the main one.
func (v View) Files() []File {
	files := []File{
		{"entries.csv", v.writeEntries}, {"traits.csv", v.writeTraits}, {"types.csv", v.writeTypes}, {"type-payoffs.csv", v.writeTypePayoffs},
		{"replicator.csv", v.writeCourse}, {"payoffs.csv", v.matrixWriter(v.Payoff)}, {"fixation.csv", v.matrixWriter(v.Fixation)},
	}
	if v.Margin != nil {
		files = append(files, File{"payoff-margins.csv", v.matrixWriter(v.Margin)})
	}
	return files
}

// number keeps more digits than any figure is good to, and no more, since a matrix may have millions.
func number(x float64) string { return strconv.FormatFloat(x, 'g', 10, 64) }

func optional(x *float64) string {
	if x == nil {
		return ""
	}
	return number(*x)
}

func (v View) writeEntries(w io.Writer) error {
	var rows [][]string
	for _, e := range v.Entries {
		rows = append(rows, []string{e.Name, e.Entry, strconv.Itoa(e.Copies), strconv.Itoa(e.Type), optional(e.Fitness), optional(e.Nash), number(e.Replicator), number(e.LongRun), e.RepresentedBy})
	}
	return roster.WriteCSV(w, []string{"name", "entry", "copies", "type", "fitness", "nash", "replicator", "long_run", "represented_by"}, rows)
}

func (v View) writeTraits(w io.Writer) error {
	var rows [][]string
	for _, round := range v.Rounds {
		for _, trait := range round.Traits {
			for bin, count := range trait.Histogram.Counts {
				rows = append(rows, []string{round.Field, trait.Name, number(trait.Histogram.Edge(bin)), number(trait.Histogram.Edge(bin + 1)), strconv.Itoa(count), number(float64(count) / float64(round.Entrants))})
			}
		}
	}
	return roster.WriteCSV(w, []string{"field", "trait", "from", "below", "entrants", "share"}, rows)
}

func (v View) writeTypes(w io.Writer) error {
	var rows [][]string
	for _, round := range v.Rounds {
		for _, t := range round.Types {
			rows = append(rows, []string{round.Field, strconv.Itoa(t.Type), v.Types[t.Type-1], strconv.Itoa(t.Entrants), number(t.Share), number(t.Fitness)})
		}
	}
	return roster.WriteCSV(w, []string{"field", "type", "entry", "entrants", "share", "fitness"}, rows)
}

func (v View) writeTypePayoffs(w io.Writer) error {
	var rows [][]string
	for _, round := range v.Rounds {
		for _, t := range round.Types {
			for k, opponent := range round.Types {
				rows = append(rows, []string{round.Field, strconv.Itoa(t.Type), strconv.Itoa(opponent.Type), number(t.Payoffs[k])})
			}
		}
	}
	return roster.WriteCSV(w, []string{"field", "type", "opponent", "payoff"}, rows)
}

func (v View) writeCourse(w io.Writer) error {
	const least = 1e-6 // of the shares that get a row; in a large field most soon have less
	var rows [][]string
	for k, time := range v.Course.Times {
		for row, share := range v.Course.Shares[k] {
			if e := v.met(row); share >= least {
				rows = append(rows, []string{number(time), e.Entry, strconv.Itoa(e.Type), number(share)})
			}
		}
	}
	return roster.WriteCSV(w, []string{"time", "entry", "type", "share"}, rows)
}

// matrixWriter writes a matrix as it stands, with the entries along its top and down its side.
func (v View) matrixWriter(m payoff.Matrix) func(io.Writer) error {
	return func(w io.Writer) error {
		cells := []string{"entry"}
		for row := range m {
			cells = append(cells, v.met(row).Entry)
		}
		err := roster.WriteCSV(w, cells, nil)
		for row := 0; row < len(m) && err == nil; row++ {
			cells[0] = v.met(row).Entry
			for column, x := range m[row] {
				cells[1+column] = number(x)
			}
			err = roster.WriteCSV(w, cells, nil)
		}
		return err
	}
}
