package sunburn

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/contender/contender/games"
)

func mustOpen(t testing.TB, rules Rules) *game {
	t.Helper()
	g, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

func mustParse(t testing.TB, g *game, gene string) Ship {
	t.Helper()
	ship, err := g.Parse(gene)
	if err != nil {
		t.Fatal(err)
	}
	return ship
}

// A pairing has odds known from a separate implementation, good to 1e-10.
type pairing struct {
	game *game
	a, b Ship
	odds games.Outcome
}

func referenceOdds(t testing.TB) (pairings []pairing) {
	file, err := os.Open("testdata/odds.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	sets := map[string]*game{"tournament": mustOpen(t, DefaultRules()), "book": mustOpen(t, BookRules())}
	for _, row := range rows[1:] {
		var odds [3]float64
		for i := range odds {
			if odds[i], err = strconv.ParseFloat(row[3+i], 64); err != nil {
				t.Fatal(err)
			}
		}
		g := sets[row[0]]
		pairings = append(pairings, pairing{g, mustParse(t, g, row[1]), mustParse(t, g, row[2]), outcome(odds[0], odds[1], odds[2])})
	}
	return pairings
}

func gap(x, y games.Outcome) float64 {
	return max(math.Abs(x.Wins-y.Wins), math.Abs(x.Ties-y.Ties), math.Abs(x.Losses-y.Losses))
}

func TestExpectMatchesReference(t *testing.T) {
	for _, p := range referenceOdds(t) {
		if got, ok := p.game.Expect(p.a, p.b); !ok || !(gap(got, p.odds) < 1e-9) {
			t.Errorf("%v against %v: got %v, %v; want %v", p.a, p.b, got, ok, p.odds)
		}
	}
}

// checkSample fails unless each count is within five deviations of its expectation.
func checkSample(t *testing.T, what string, p pairing, sample games.Outcome) {
	t.Helper()
	n := sample.Matches()
	for _, c := range [][2]float64{{sample.Wins, p.odds.Wins}, {sample.Ties, p.odds.Ties}, {sample.Losses, p.odds.Losses}} {
		count, chance := c[0], c[1]
		margin := 5 * math.Sqrt(n*chance*(1-chance))
		if chance > 1e-9 && chance < 1-1e-9 {
			margin += 2 // rare events are not normal
		}
		if math.Abs(count-n*chance) > margin+0.01 {
			t.Errorf("%s, %v against %v under %+v: got %v, want about %v", what, p.a, p.b, p.game.rules, sample, p.odds.Times(n))
			return
		}
	}
}

func TestSimulatorsMatchReference(t *testing.T) {
	for i, p := range referenceOdds(t) {
		var plain, fast games.Outcome
		seed := games.Seed(i)
		for r := range 2000 {
			plain.Add(p.game.fightShotByShot(p.a, p.b, seed.Key(r)).outcome())
		}
		for r := range 20_000 {
			fast.Add(p.game.Play(p.a, p.b, games.Seed(r)))
		}
		checkSample(t, "shot by shot", p, plain)
		checkSample(t, "Play with seeds 0, 1, 2…", p, fast)
	}
}
