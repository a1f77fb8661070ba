package experiments

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A chart is a [[chart]]: measures to draw, besides the charts that every experiment has.
type chart struct {
	table                      tomlfile.Table
	name, kind, title, caption string
	measures                   []string

	columns []column // filled by bind
}

// The kinds of chart.
const (
	chartHistory = "history" // through the runs
	chartFinal   = "final"   // at their end
)

// The names of the charts that are drawn without being asked for.
const (
	compositionChart = "composition"
	finalPartsChart  = "final-composition"
	championsChart   = "champions"
	rulesChart       = "rules"
)

const mostChartMeasures = 12

func (c *chart) keys() []key {
	return []key{
		{"name", label(&c.name)},
		{"kind", oneOf(&c.kind, chartHistory, chartFinal)},
		{"title", prose(&c.title)},
		{"caption", prose(&c.caption)},
		{"measures", wordList(&c.measures)},
	}
}

func parseChart(table tomlfile.Table) (*chart, error) {
	c := &chart{table: table, kind: chartHistory}
	if err := cmp.Or(fill(table.Pairs, c.keys()), require(table, "name", "measures")); err != nil {
		return nil, err
	}
	if slices.Contains([]string{compositionChart, finalPartsChart, championsChart, rulesChart}, c.name) {
		return nil, at(table, "name", fmt.Errorf("a chart called %s is drawn anyway; choose another name", text.Quote(c.name)))
	}
	if len(c.measures) > mostChartMeasures {
		return nil, at(table, "measures", fmt.Errorf("a chart can show at most %d measures", mostChartMeasures))
	}
	return c, nil
}

func (c *chart) bind(e *Experiment) error {
	columns := e.columns()
	names := columnNames(columns)
	for _, name := range c.measures {
		i := slices.Index(names, name)
		if i < 0 {
			return at(c.table, "measures", text.Unknown("measure", name, names))
		}
		if c.kind == chartHistory && !columns[i].tracked {
			return at(c.table, "measures", fmt.Errorf(`%s is taken only at the end of a run; give the chart kind = "final", or the measure track = true`, name))
		}
		c.columns = append(c.columns, columns[i])
	}
	return nil
}

// usualCharts returns the histories that every experiment has, unless its file draws them itself.
func (e *Experiment) usualCharts() []*chart {
	charts := []*chart{{name: "diversity", title: "How varied the population is", caption: "Entries 1 or more apart are different ideas."}}
	// Under coevolution, fitness is relative and shows no progress.
	if !slices.ContainsFunc(e.arms, func(a *arm) bool { return a.settings.Opponents != evolve.Field }) {
		charts = slices.Insert(charts, 0, &chart{name: "fitness", title: "The champion's fitness against the field"})
	}
	return slices.DeleteFunc(charts, func(c *chart) bool {
		c.kind, c.measures = chartHistory, []string{c.name}
		drawn := slices.ContainsFunc(e.charts, func(own *chart) bool {
			return own.name == c.name || own.kind == chartHistory && slices.Contains(own.measures, c.name)
		})
		return drawn || c.bind(e) != nil // no arm records it
	})
}
