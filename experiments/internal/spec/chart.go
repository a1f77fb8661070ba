package spec

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Chart is a [[chart]]: measures to draw, besides the charts that every experiment has.
type Chart struct {
	table                      tomlfile.Table
	Name, Kind, Title, Caption string
	Measures                   []string
	arms                       []string // names, or parts of names
	Along                      string   // the key of the choice along its x axis
	log                        string
	Width, Height              float64 // in points, or 0 for the usual

	// These are filled by Bind.
	Columns []Column
	Arms    []int // those drawn, in order; nil for all
}

// The kinds of chart.
const (
	chartHistory = "history" // through the runs
	ChartFinal   = "final"   // at their end
	ChartHeatMap = "heatmap" // the means at their end, by two settings
	ChartBox     = "box"     // how their ends are spread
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
		{"kind", oneOf(&c.Kind, chartHistory, ChartFinal, ChartHeatMap, ChartBox)},
		{"title", prose(&c.Title)},
		{"caption", prose(&c.Caption)},
		{"measures", wordList(&c.Measures)},
		{"arms", wordList(&c.arms)},
		{"along", words(&c.Along)},
		{"log", oneOf(&c.log, "x", "y", "both")},
		{"width", length(&c.Width)},
		{"height", length(&c.Height)},
	}
}

// LogX reports whether the axis of time, or of a swept number, is logarithmic.
func (c *Chart) LogX() bool { return c.log == "x" || c.log == "both" }

// LogY reports whether the measures' axis is.
func (c *Chart) LogY() bool { return c.log == "y" || c.log == "both" }

var (
	lengthPattern = regexp.MustCompile(`^(\d*\.?\d+) ?(mm|cm|in|pt)$`)
	pointsPer     = map[string]float64{"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1}
)

// length stores a side of a chart in points, to the nearest hundredth.
func length(to *float64) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		parts := lengthPattern.FindStringSubmatch(v.Text)
		if v.Kind != tomlfile.String || parts == nil {
			return mustBe(`a length in quotes, such as "85mm", "8.5cm", "3.3in" or "240pt"`, v)
		}
		n, _ := strconv.ParseFloat(parts[1], 64) // one that is too large is infinite
		if *to = math.Round(n*pointsPer[parts[2]]*100) / 100; *to < limit.ShortestChartSide || *to > limit.LongestChartSide {
			unit := pointsPer[parts[2]]
			return fmt.Errorf("must be from %.4g to %.4g%s, not %s", limit.ShortestChartSide/unit, limit.LongestChartSide/unit, parts[2], text.Quote(v.Text))
		}
		return nil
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
	switch {
	case c.Kind == chartHistory && c.Along != "":
		return nil, At(table, "along", errors.New(`a history is drawn along time; give the chart kind = "final", "heatmap" or "box"`))
	case c.Kind == ChartHeatMap && c.log != "":
		return nil, At(table, "log", errors.New("a heat map has a cell for each value, and no log axis; for the colours, chart a measure that uses log(...)"))
	case c.Kind == ChartBox && c.LogX():
		return nil, At(table, "log", errors.New(`boxes stand evenly apart, so only log = "y" suits them`))
	}
	c.Along = strings.TrimPrefix(c.Along, RulePrefix)
	return c, nil
}

// ArmsIn returns the places of the arms that the chart draws of a file's. The
// error is for the first of its names that the file lacks, and the others are still found.
func (c *Chart) ArmsIn(file *File) (places []int, err error) {
	for _, name := range c.arms {
		found, unknown := file.findArms(name)
		err = cmp.Or(err, unknown)
		places = append(places, slices.DeleteFunc(found, func(i int) bool { return slices.Contains(places, i) })...)
	}
	return places, err
}

func (c *Chart) bind(file *File) (err error) {
	if c.Arms, err = c.ArmsIn(file); err != nil {
		return At(c.table, "arms", err)
	}
	drawn := &File{Arms: Pick(file.Arms, c.Arms)}
	return cmp.Or(c.bindMeasures(drawn.Columns()), c.checkGrid(drawn.Arms))
}

// Pick returns the items at some places, or all of them if places is nil.
func Pick[T any](items []T, places []int) (picked []T) {
	if places == nil {
		return items
	}
	for _, i := range places {
		picked = append(picked, items[i])
	}
	return picked
}

// checkGrid says why the arms cannot be set out as the chart asks.
func (c *Chart) checkGrid(arms []*Arm) error {
	if c.Kind == chartHistory {
		return nil
	}
	keys, grid := varying(arms), NewGrid(arms, c.Along)
	switch {
	case c.Kind == ChartHeatMap && len(keys) < 2:
		return At(c.table, "kind", errors.New("a heat map needs arms that differ in two ways: by two keys of the [sweep], or by one and their [[arm]]"))
	case c.Along != "" && keys == nil:
		return At(c.table, "along", errors.New("the chart has one arm, so there is nothing to draw it along"))
	case c.Along != "" && c.Along != grid.Along:
		return At(c.table, "along", fmt.Errorf("the chart's arms do not differ in %s, only in %s", text.Quote(c.Along), text.List(keys, "and")))
	case c.LogX() && grid.Numbers == nil:
		return At(c.table, "log", fmt.Errorf("the chart is along %s, which is not a swept number, so its x axis cannot be logarithmic", text.Quote(grid.Along)))
	case c.LogX() && grid.Numbers[0] <= 0:
		return At(c.table, "log", fmt.Errorf("%s is swept from %s, and a log axis has only numbers above 0", grid.Along, grid.Columns[0]))
	}
	return nil
}

func (c *Chart) bindMeasures(columns []Column) error {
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

// UsualCharts returns those that an experiment has without asking, unless its file draws them itself.
func (file *File) UsualCharts() (charts []*Chart) {
	// Under coevolution, fitness is relative and shows no progress.
	if !slices.ContainsFunc(file.Arms, func(a *Arm) bool { return a.Settings.Opponents != evolve.Field }) {
		if len(file.SweptKeys) > 0 && len(varying(file.Arms)) > 1 {
			charts = append(charts, &Chart{Name: "final-fitness", Kind: ChartFinal, Measures: []string{"fitness"}, Title: "The last champion's fitness against the field"})
		}
		charts = append(charts, &Chart{Name: "fitness", Kind: chartHistory, Measures: []string{"fitness"}, Title: "The champion's fitness against the field"})
	}
	charts = append(charts, &Chart{
		Name: "diversity", Kind: chartHistory, Measures: []string{"diversity"},
		Title: "How varied the population is", Caption: "Entries 1 or more apart are different ideas.",
	})
	return slices.DeleteFunc(charts, func(c *Chart) bool {
		drawn := slices.ContainsFunc(file.Charts, func(own *Chart) bool {
			return own.Name == c.Name || own.Kind == c.Kind && own.arms == nil && slices.Contains(own.Measures, c.Measures[0])
		})
		return drawn || c.bind(file) != nil // no arm records it
	})
}
