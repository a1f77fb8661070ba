package spec

// A Column is a number that an arm's runs report: a trait, a measure or a study's figure.
type Column struct {
	Name, Unit, About string
	Part              bool // of the whole entry
	Unsigned          bool // never below zero
	Tracked           bool // through a run, not only at its end
}

func ColumnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// Columns returns those of all arms, each once, in order of first appearance.
func (e *File) Columns() []Column {
	var all []Column
	seen := map[string]bool{}
	for _, a := range e.Arms {
		for _, c := range a.Columns {
			if !seen[c.Name] {
				all, seen[c.Name] = append(all, c), true
			}
		}
	}
	return all
}

// KeyHeadings are those of runs.csv and history.csv that no measure may share.
var KeyHeadings = []string{"arm", "run", "generation", "spent", "champion"}
