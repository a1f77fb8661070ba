package experiments

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/plots"
)

func figuresOf(t *testing.T, source string) (names []string, figures []plots.Figure) {
	t.Helper()
	e := mustRead(t, lines("game = 'sunburn'; runs = 3; seed = 1; population = 6; generations = 3; repeats = 1; "+source))
	figures = gallery.Figures(report.Report{Summary: mustRun(t, e, Options{}).summary}.Page())
	for _, figure := range figures {
		names = append(names, figure.Name)
	}
	return names, figures
}

func TestChartsDrawnUnasked(t *testing.T) {
	for source, want := range map[string][]string{
		"": {"composition", "diversity", "rules"},
		"against = 'f'; [[field]]; name = 'f'; random = 2":   {"composition", "fitness", "diversity", "rules"},
		"[[chart]]; name = 'diversity'; measures = ['guns']": {"composition", "diversity", "rules"},
		"[[chart]]; name = 'own'; measures = ['diversity']":  {"composition", "own", "rules"},
	} {
		if got, _ := figuresOf(t, source); !slices.Equal(got, want) {
			t.Errorf("%q draws %v, want %v", source, got, want)
		}
	}
}

func TestChartsSpellKeysAsWords(t *testing.T) {
	_, figures := figuresOf(t, "[sweep]; set.shield_factor = [1, 2]; [[chart]]; name = 'c'; measures = ['drive_last']")
	chart := figures[0].Chart.(plots.Lines)
	if first := chart.Series[0]; chart.Title != "drive last" || first.Name != "shield factor = 1" {
		t.Errorf("the chart %q has the line %q", chart.Title, first.Name)
	}
}

func TestEveryArmIsDrawn(t *testing.T) {
	var arms string
	for i := range 40 {
		arms += "[[arm]]; name = 'a" + strconv.Itoa(i) + "'; "
	}
	e := mustRead(t, lines("game = 'higher'; runs = 1; seed = 1; population = 4; generations = 2; "+arms+
		"[[measure]]; name = 's'; kind = 'setbacks'; [[chart]]; name = 'end'; kind = 'final'; measures = ['fitness']"))
	r := mustOpen(t, e)
	s := summary.New(&store.Folder{File: r.File, Manifest: store.Manifest{Runs: 1}})
	for _, job := range s.Jobs() {
		record, err := r.Run(t.Context(), 1, job, 1)
		if err != nil {
			t.Fatal(err)
		}
		s.Add(job, record)
	}
	drawn := map[string]int{}
	for _, figure := range gallery.Figures(report.Report{Summary: s}.Page()) {
		panels := figure.Chart.(plots.Panels)
		for _, panel := range panels {
			switch panel := panel.(type) {
			case plots.Lines:
				if drawn[figure.Name] += len(panel.Series); len(panel.Series) > 6 || !slices.Equal(panel.Y.Include, panels[0].(plots.Lines).Y.Include) {
					t.Errorf("%s has a panel of %d lines, from %v", figure.Name, len(panel.Series), panel.Y.Include)
				}
			case plots.Bars:
				drawn[figure.Name] += len(panel.Names)
			case plots.HeatMap:
				if drawn[figure.Name]++; !strings.Contains(panel.Title, "only 36 of 40 arms") {
					t.Errorf("%q does not say what it leaves out", panel.Title)
				}
			}
		}
	}
	if want := map[string]int{"end": 40, "diversity": 40, "champions": 36}; !maps.Equal(drawn, want) {
		t.Errorf("the charts have %v arms, want %v", drawn, want)
	}
}
