package evolve

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/toy"
	"github.com/contender/contender/plots"
)

func readTable(t *testing.T, dir, name string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(contents(t, dir)[name])).ReadAll()
	must(t, err)
	return rows
}

func number(t *testing.T, cell string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(cell, 64)
	must(t, err)
	return x
}

// digits is the game that the higher of 0 to 299 wins, with a number's digits as its traits.
type digits struct{ toy.Game }

func (digits) Traits() []games.Trait {
	return []games.Trait{{Name: "thousands"}, {Name: "hundreds"}, {Name: "units"}}
}

func (digits) Profile(n int, values []float64) {
	copy(values, []float64{0, float64(n / 100), float64(n % 10)})
}

func (g digits) Mutate(_ int, rng *games.Rand) int { return g.Random(rng) }

func TestARunSavesItsMapPopulationAndChampions(t *testing.T) {
	game, dir := digits{toy.Higher(300)}, t.TempDir()
	game.Facts.Name = "digits"
	settings := Settings{Model: MapElites, Population: 200, Generations: 20, Finalists: new(1)}
	result := mustRun(t, game, Options[int]{Settings: settings, Field: game.All(), Folder: dir})
	fitness := func(n int) float64 { return (float64(n) + 0.5) / 300 }

	cells := readTable(t, dir, "map.csv")
	if result.Settings.Map != "hundreds,units" || len(cells) != 31 || strings.Join(cells[0], ",") != "hundreds,units,fitness,entry" {
		t.Fatalf("the map of %s is %v", result.Settings.Map, cells)
	}
	for _, row := range cells[1:] {
		if best := int(100*number(t, row[0]) + 90 + number(t, row[1])); row[3] != strconv.Itoa(best) || math.Abs(number(t, row[2])-fitness(best)) > 1e-9 {
			t.Errorf("got the cell %v, whose best entry is %d", row, best)
		}
	}
	report, err := rundir.ReadReport([]string{dir})
	must(t, err)
	figures := gallery.Figures(report)
	chart := figures[slices.IndexFunc(figures, func(f plots.Figure) bool { return f.Name == "map" })].Chart.(plots.HeatMap)
	if chart.Rows[0] != "9" || chart.Columns[1] != "1" || chart.Values[0][1] != fitness(199) || contents(t, dir)["map.png"] == "" {
		t.Errorf("drew %+v", chart)
	}

	population := readTable(t, dir, "population.csv")[1:]
	for i, entry := range result.Population {
		if row := population[i]; len(population) != 30 || row[1] != strconv.Itoa(entry) || math.Abs(number(t, row[2])-fitness(entry)) > 1e-9 {
			t.Errorf("member %d of %d is %d, but is saved as %v", i+1, len(population), entry, row)
		}
	}
}

func TestChampionsTableHoldsEachRowsLead(t *testing.T) {
	game, dir := toy.Higher(100), t.TempDir()
	game.Facts.Name = "higher"
	result := mustRun(t, game, Options[int]{Settings: Settings{Population: 4, Generations: 6, Yardstick: new(0), Finalists: new(0)}, Start: []int{5, 5, 5, 5}, Folder: dir})
	table := readTable(t, dir, "champions.csv")
	if strings.Join(table[0], ",") != "generation,0,1,2,3,4,5,6" || len(table) != 8 || result.Champions[6] == 5 {
		t.Fatalf("the champions %v have the table %v", result.Champions, table)
	}
	for i, row := range table[1:] {
		for j, cell := range row[1:] {
			if want := min(max(result.Champions[i]-result.Champions[j], -1), 1); row[0] != strconv.Itoa(i) || number(t, cell) != float64(want) {
				t.Errorf("generation %s leads %d by %s, want %d", row[0], j, cell, want)
			}
		}
	}
}

func TestAMapsCellsAreRound(t *testing.T) {
	for _, c := range []struct {
		sample []float64
		width  float64
	}{
		{[]float64{0, 1}, 1}, {[]float64{0, 0}, 1}, {[]float64{3, 52}, 5}, {[]float64{-700, 700}, 100},
		{[]float64{0.02, 0.99}, 0.1}, {[]float64{0.5}, 0.05}, {[]float64{-math.MaxFloat64, math.MaxFloat64}, 5e307},
	} {
		axis := rundir.NewMapAxis(0, c.sample)
		first := axis.Cell(c.sample[0])
		if math.Abs(axis.Width/c.width-1) > 1e-12 || c.width < 1e300 && axis.Cell(c.sample[0]+3*c.width) != first+3 {
			t.Errorf("%v gives %+v, want a width of %v", c.sample, axis, c.width)
		}
	}
	tenths := rundir.NewMapAxis(0, []float64{0.02, 0.99})
	if tenths.Cell(0.3) != tenths.Cell(0.39) || tenths.Cell(-1e300) != 0 || tenths.Cell(1e300) != tenths.Cell(10) {
		t.Errorf("%+v misplaces an edge, or what lies beyond it", tenths)
	}
}

func TestEachGamesUsualMap(t *testing.T) {
	testUsualMap(t, blotto.Kind(), "town_9,town_10")
	testUsualMap(t, sunburn.Kind(), "missiles,shields")
	testUsualMap(t, hockey.Kind(), "skill_1,skill_11")
	testUsualMap(t, throws.Kind(), "cooperation,stays")
}

func testUsualMap[E any](t *testing.T, kind games.Kind[E], want string) {
	breeder, err := kind.Open(games.RuleChoice{})
	must(t, err)
	field := []E{breeder.Random(new(games.Seed(1).Rand()))}
	if got, err := (Options[E]{Settings: Settings{Model: MapElites}, Field: field}).Complete(breeder); err != nil || got.Map != want {
		t.Errorf("%s: got %q, %v; want %q", kind.Name, got.Map, err, want)
	}
}
