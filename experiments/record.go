package experiments

import (
	"math"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A record is all that is kept of one finished run.
type record struct {
	Champion  string          `json:"champion,omitempty"`
	Series    []series        `json:"series"`
	Champions *crosstable     `json:"champions,omitempty"`
	Sections  []games.Section `json:"sections,omitempty"`
}

// A series holds a column's value at each mark if it is tracked, and otherwise only at the last.
type series struct {
	Name   string   `json:"name"`
	Values []number `json:"values"`
}

// arrange returns the values of each column. Matching them by name lets a later
// release, with other columns, read this one's records.
func (r *record) arrange(columns []column) [][]number {
	byName := make(map[string][]number, len(r.Series))
	for _, s := range r.Series {
		byName[s.Name] = s.Values
	}
	arranged := make([][]number, len(columns))
	for i, c := range columns {
		arranged[i] = byName[c.name]
	}
	return arranged
}

// valueAt returns a series' value at a place, or NaN if it has none there.
func valueAt(values []number, i int) float64 {
	if i < 0 || i >= len(values) {
		return math.NaN()
	}
	return float64(values[i])
}

// A number is a rounded value, or NaN for a missing one, which JSON spells null.
type number float64

func newNumber(x float64) number {
	if !(math.Abs(x) <= stats.Largest) {
		return number(math.NaN())
	}
	return number(stats.Round(x))
}

// String spells the number for a CSV file, in which a missing one is an empty cell.
func (n number) String() string {
	switch size := math.Abs(float64(n)); {
	case math.IsNaN(size):
		return ""
	case size != 0 && size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(float64(n), 'g', -1, 64)
	}
	return strconv.FormatFloat(float64(n), 'f', -1, 64)
}

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) {
		return []byte("null"), nil
	}
	return []byte(n.String()), nil
}

func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*n = number(math.NaN())
		return nil
	}
	x, err := strconv.ParseFloat(string(data), 64)
	*n = number(x)
	return err
}
