package experiments

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/plots"
)

// twoSettings has a measure that spells its arm's settings, so that a chart shows where each arm went.
const twoSettings = "game = 'sunburn'; runs = 2; seed = 1; population = 4; generations = 1; repeats = 1; " +
	"[sweep]; set.slots = [8, 2, 4]; set.shield_factor = [1, 3]; [[measure]]; name = 'm'; formula = '10 * slots + shield_factor'; "

// summarise does an experiment's runs, and writes nothing.
func summarise(t *testing.T, source string) *summary.Summary {
	t.Helper()
	r := mustOpen(t, mustRead(t, lines(source)))
	s := summary.New(&store.Folder{File: r.File, Manifest: store.Manifest{Runs: r.File.DefaultRuns}})
	for _, job := range s.Jobs() {
		record, err := r.Run(t.Context(), 1, job, 1)
		if err != nil {
			t.Fatal(err)
		}
		s.Add(job, record)
	}
	s.Conclude()
	return s
}

// spellChart returns a chart's kind, axes and values, once it has been drawn without error.
func spellChart(t *testing.T, chart plots.Chart) string {
	t.Helper()
	if err := plots.Write(io.Discard, chart, "svg"); err != nil {
		t.Fatal(err)
	}
	axes := func(x, y plots.Axis) string {
		return map[bool]string{true: "log "}[x.Log] + x.Label + map[bool]string{true: ", log y"}[y.Log]
	}
	var spelled string
	switch c := chart.(type) {
	case plots.Sized:
		return fmt.Sprint(c.Width, "x", c.Height, " ", spellChart(t, c.Chart))
	case plots.Lines:
		spelled = fmt.Sprint("lines along ", axes(c.X, c.Y), c.At)
		for _, s := range c.Series {
			if spelled += fmt.Sprint("; ", s.Name, s.X, s.Y); len(s.Low) != len(s.Y) {
				t.Errorf("%s has no intervals", s.Name)
			}
		}
	case plots.Bars:
		spelled = fmt.Sprint("dots by ", axes(c.X, c.Y), c.Names)
		for _, s := range c.Series {
			spelled += fmt.Sprint("; ", s.Name, s.Y)
		}
	case plots.Boxes:
		spelled = fmt.Sprint("boxes by ", axes(c.X, c.Y), c.Names, c.Series)
	case plots.HeatMap:
		spelled = fmt.Sprint("map of ", c.X.Label, c.Columns, " by ", c.Y.Label, c.Rows, c.Values, c.Sequential)
	}
	return spelled
}

func TestChartsOfTwoSettings(t *testing.T) {
	for keys, want := range map[string]string{
		"kind = 'final'; log = 'x'": "lines along log slots[]; shield factor = 1[2 4 8] [21 41 81]; shield factor = 3[2 4 8] [23 43 83]",
		"kind = 'final'; along = 'set.shield_factor'; arms = ['slots=4', 'slots=2']; log = 'y'": "lines along shield factor, log y[]; slots = 4[1 3] [41 43]; slots = 2[1 3] [21 23]",
		"kind = 'final'; arms = ['shield_factor=3']; width = '127mm'; height = '3 in'":          "360x216 lines along slots[2 4 8]; m[] [23 43 83]",
		"kind = 'final'; arms = ['slots=2', 'slots=8']":                                         "lines along slots[]; shield factor = 1[2 8] [21 81]; shield factor = 3[2 8] [23 83]",
		"kind = 'final'; arms = ['shield_factor=1', 'slots=2', 'slots=8, shield_factor=3']":     "lines along slots[]; shield factor = 1[2 4 8] [21 41 81]; shield factor = 3[2 8] [23 83]",
		"kind = 'final'; arms = ['slots=2']":                                                    "dots by arm[slots = 2, shield factor = 1 slots = 2, shield factor = 3]; m[21 23]",
		"kind = 'heatmap'":                                                                      "map of slots[2 4 8] by shield factor[1 3] [[21 41 81] [23 43 83]] true",
		"kind = 'heatmap'; arms = ['shield_factor=1', 'slots=2']":                               "map of slots[2 4 8] by shield factor[1 3] [[21 41 81] [23 NaN NaN]] true",
		"kind = 'box'; log = 'y'":                                                               "boxes by slots, log y[2 4 8] [{shield factor = 1 [[21 21] [41 41] [81 81]]} {shield factor = 3 [[23 23] [43 43] [83 83]]}]",
		"kind = 'box'; arms = ['slots=4']":                                                      "boxes by shield factor[1 3] [{m [[41 41] [43 43]]}]",
		"kind = 'box'; arms = ['slots=4, shield_factor=1']":                                     "boxes by measure[m] [{ [[41 41]]}]",
		"arms = ['slots=4']; log = 'both'":                                                      "lines along log generation, log y[]; slots = 4, shield factor = 1[0 1] [41 41]; slots = 4, shield factor = 3[0 1] [43 43]",
	} {
		s := summarise(t, twoSettings+"[[chart]]; name = 'c'; measures = ['m']; "+keys)
		if got := spellChart(t, gallery.Figures(report.Report{Summary: s}.Page())[0].Chart); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestNamedArmsAreASetting(t *testing.T) {
	const source = "game = 'sunburn'; runs = 2; population = 4; generations = 1; repeats = 1; against = 'f'; [[field]]; name = 'f'; random = 1; " +
		"[sweep]; set.slots = [2, 4]; [[arm]]; name = 'a_1'; set.gun_base = '-1/2'; [[arm]]; name = 'b'; set.gun_base = +1.5; " +
		"[[measure]]; name = 'm'; formula = 'slots * gun_base'; [[chart]]; name = 'c'; measures = ['m']; "
	for keys, want := range map[string]string{
		"kind = 'final'":                "lines along slots[]; a_1[2 4] [-1 -2]; b[2 4] [3 6]",
		"kind = 'final'; along = 'arm'": "dots by arm[a_1 b]; slots = 2[-1 3]; slots = 4[-2 6]",
		"kind = 'heatmap'":              "map of slots[2 4] by arm[a_1 b] [[-1 -2] [3 6]] false",
	} {
		figures := gallery.Figures(report.Report{Summary: summarise(t, source+keys)}.Page())
		if got := spellChart(t, figures[0].Chart); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
		if !slices.ContainsFunc(figures, func(f plots.Figure) bool { return f.Name == "final-fitness" }) {
			t.Error("fitness is not drawn along the sweep")
		}
	}
}

func TestComparedExperimentsKeepAChartsArms(t *testing.T) {
	const chart = "[[chart]]; name = 'c'; kind = 'final'; measures = ['m']; arms = ['shield_factor=3']"
	for other, want := range map[string]string{
		twoSettings: "lines along slots[]; one[2 4 8] [23 43 83]; two[2 4 8] [23 43 83]",
		strings.Replace(twoSettings, "8, 2, 4", "5", 1): "dots by arm[one: slots = 8, shield factor = 3 one: slots = 2, shield factor = 3 " +
			"one: slots = 4, shield factor = 3 two: slots = 5, shield factor = 3]; m[83 23 43 53]",
	} {
		one, two := summarise(t, twoSettings+chart), summarise(t, other)
		one.Path, two.Path = "one", "two"
		page, err := report.Compare([]*summary.Summary{one, two})
		if err != nil {
			t.Fatal(err)
		}
		if got := spellChart(t, gallery.Figures(page)[0].Chart); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestBadCharts(t *testing.T) {
	for keys, want := range map[string]string{
		"kind = 'boxes'":            `line 10: .*did you mean "box"`,
		"arms = ['elit=1']":         `line 10: unknown arm "elit=1"; did you mean "elite=1"`,
		"arms = []":                 `line 10: arms must be a list`,
		"along = 'elite'":           `line 10: a history is drawn along time`,
		"log = true":                `line 10: log must be one of x, y, both`,
		"width = 85":                `line 10: width must be a length in quotes`,
		"width = '85'":              `line 10: width must be a length in quotes`,
		"height = '85cm'":           `line 10: height must be from 5.08 to 50.8cm, not "85cm"`,
		"width = '0in'":             `line 10: width must be from 2 to 20in`,
		"log = 'x'; kind = 'final'": `line 10: elite is swept from 0, and a log axis`,
		"log = 'x'; kind = 'final'; along = 'rules'":                    `line 10: the chart is along "rules", which is not a swept number`,
		"log = 'y'; kind = 'heatmap'":                                   `line 10: a heat map has a cell for each value`,
		"log = 'both'; kind = 'box'":                                    `line 10: .*only log = "y"`,
		"along = 'elit'; kind = 'box'":                                  `line 10: the chart's arms do not differ in "elit", only in elite and rules`,
		"along = 'elite'; kind = 'box'; arms = ['elite=0, rules=book']": `line 10: the chart has one arm`,
		"kind = 'heatmap'; arms = ['elite=1']":                          `line 10: a heat map needs arms that differ in two ways`,
	} {
		source := "game = 'sunburn'; population = 4; runs = 1; [sweep]; elite = [0, 1]; rules = ['book', 'tournament']; [[chart]]; name = 'c'; measures = ['guns']; "
		if _, err := Read("f.toml", strings.NewReader(lines(source+keys)), known); err == nil || !regexp.MustCompile(`^f.toml: `+want).MatchString(err.Error()) {
			t.Errorf("%s:\n got %v\nwant %s", keys, err, want)
		}
	}
}

func TestAClaimNamesArmsByAPart(t *testing.T) {
	var got []string
	for _, f := range summarise(t, twoSettings+"[[claim]]; text = 't'; measure = 'abs(m - slots)'; arm = 'slots=2'; above = 0").Findings {
		got = append(got, fmt.Sprint(f.Arm, ": ", f.Measured.Value))
	}
	if want := []string{"slots=2, shield_factor=1: 19", "slots=2, shield_factor=3: 21"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Five runs that are all above five others are one of 252 splits, and its mirror is another.
func TestRankTests(t *testing.T) {
	result := mustRun(t, mustRead(t, lines("game = 'dice'; runs = 5; seed = 1; population = 8; generations = 1; [sweep]; set.size = [9, 99, 999]; "+
		"[[measure]]; name = 'm'; formula = 'size + diversity / 1000'; [[measure]]; name = 'gaps'; formula = 'log(size - 9)'; "+
		"[[claim]]; text = 't'; measure = '-m'; arm = 'size=99'; versus = 'size=9'; below = 0")), Options{})
	const p = 0.0079365079
	last := result.Comparisons[len(result.Comparisons)-2]
	if got := *last.Ranks; last.Measure != "m" || got.U != 25 || got.Ahead != 1 || got.P != p || math.Abs(got.AdjustedP-3*p) > 1e-8 || !got.Exact {
		t.Errorf("%s has %+v", last.Measure, got)
	}
	if got, want := result.Claims[0].Ranks, (&RankTest{0, 0, p, p, true}); !reflect.DeepEqual(got, want) {
		t.Errorf("the claim has %+v, want %+v", got, want)
	}
	files := contents(t, result.Folder)
	if want := "m,size=999,size=99,25,1,0.0079365079,0.023809524,true\ngaps,size=999,size=99,25,1,0.0079365079,0.0079365079,true\n"; !strings.HasSuffix(files["ranks.csv"], want) {
		t.Errorf("ranks.csv is:\n%s", files["ranks.csv"])
	}
	if !strings.Contains(files["report.html"], "by ranks p = 0.008") {
		t.Error("the report does not give the claim's rank test")
	}
}
