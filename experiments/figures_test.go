package experiments

import (
	"slices"
	"testing"

	"github.com/contender/contender/experiments/internal/report"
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
