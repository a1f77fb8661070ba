package spec

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Chart is a [[chart]]: measures to draw, besides the charts that every experiment has.
type Chart struct {
	table                      tomlfile.Table
	Name, Kind, Title, Caption string
	Measures                   []string

	Columns []Column // filled by Bind
}

// The kinds of chart.
const (
	chartHistory = "history" // through the runs
	ChartFinal   = "final"   // at their end
)

// The names of the charts that are drawn without being asked for.
const (
	CompositionChart = "composition"
	FinalPartsChart  = "final-composition"
	ChampionsChart   = "champions"
	RulesChart       = "rules"
)

const MostChartMeasures = 12

func (c *Chart) keys() []key {
	return []key{
		{"name", label(&c.Name)},
		{"kind", oneOf(&c.Kind, chartHistory, ChartFinal)},
		{"title", prose(&c.Title)},
		{"caption", prose(&c.Caption)},
		{"measures", wordList(&c.Measures)},
	}
}

func parseChart(table tomlfile.Table) (*Chart, error) {
	c := &Chart{table: table, Kind: chartHistory}
	if err := cmp.Or(fill(table.Pairs, c.keys()), require(table, "name", "measures")); err != nil {
		return nil, err
	}
	if slices.Contains([]string{CompositionChart, FinalPartsChart, ChampionsChart, RulesChart}, c.Name) {
		return nil, At(table, "name", fmt.Errorf("a chart called %s is drawn anyway; choose another name", text.Quote(c.Name)))
	}
	if len(c.Measures) > MostChartMeasures {
		return nil, At(table, "measures", fmt.Errorf("a chart can show at most %d measures", MostChartMeasures))
	}
	return c, nil
}

func (c *Chart) bind(file *File) error {
	columns := file.Columns()
	names := ColumnNames(columns)
	for _, name := range c.Measures {
		i := slices.Index(names, name)
		if i < 0 {
			return At(c.table, "measures", text.Unknown("measure", name, names))
		}
		if c.Kind == chartHistory && !columns[i].Tracked {
			return At(c.table, "measures", fmt.Errorf(`%s is taken only at the end of a run; give the chart kind = "final", or the measure track = true`, name))
		}
		c.Columns = append(c.Columns, columns[i])
	}
	return nil
}

// UsualCharts returns the histories that every experiment has, unless its file draws them itself.
func (file *File) UsualCharts() []*Chart {
	charts := []*Chart{{Name: "diversity", Title: "How varied the population is", Caption: "Entries 1 or more apart are different ideas."}}
	// Under coevolution, fitness is relative and shows no progress.
	if !slices.ContainsFunc(file.Arms, func(a *Arm) bool { return a.Settings.Opponents != evolve.Field }) {
		charts = slices.Insert(charts, 0, &Chart{Name: "fitness", Title: "The champion's fitness against the field"})
	}
	return slices.DeleteFunc(charts, func(c *Chart) bool {
		c.Kind, c.Measures = chartHistory, []string{c.Name}
		drawn := slices.ContainsFunc(file.Charts, func(own *Chart) bool {
			return own.Name == c.Name || own.Kind == chartHistory && slices.Contains(own.Measures, c.Name)
		})
		return drawn || c.bind(file) != nil // no arm records it
	})
}
