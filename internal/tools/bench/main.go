// Bench times contender beside programs that a user might write instead, and
// prints the ratios as a Markdown table. Run it from the top of the checkout,
// on an idle x86-64 Linux machine with gcc and qemu-aarch64:
//
//	go run ./internal/tools/bench
//
// The peers need Python with NumPy, Numba and DEAP. Unless -python names one,
// micromamba installs it from conda-forge into the user's cache folder.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
)

const allGroups = "blotto,arm64,scripts,sunburn,hockey,workers,evolve,programs,riddler"

func main() {
	log.SetFlags(0)
	python := flag.String("python", "", "a Python that has numpy, numba and deap")
	riddler := flag.String("riddler", "", "a folder with riddler-1.csv to riddler-4.csv, to compare the search with DEAP's")
	only := flag.String("only", allGroups, "the groups of rows to measure")
	flag.Parse()
	scratch, err := os.MkdirTemp("", "contender-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{scratch: scratch, givenPython: *python}
	b.measure(*riddler, strings.Split(*only, ","))
	if err := cmp.Or(b.err, os.RemoveAll(scratch)); err != nil {
		log.Fatal("bench: ", err)
	}
}

// measure prints the named groups of rows.
func (b *bench) measure(riddler string, only []string) {
	peers := sync.OnceValue(func() figures { return b.peers(riddler) })
	groups := map[string]func(){
		"blotto":   func() { b.blotto(peers()) },
		"arm64":    b.arm64,
		"scripts":  b.scripts,
		"sunburn":  func() { b.sunburn(peers()) },
		"hockey":   b.hockey,
		"workers":  b.workers,
		"evolve":   b.evolve,
		"programs": b.programs,
		"riddler":  func() { b.search(peers(), riddler) },
	}
	for _, name := range only {
		if groups[name] == nil {
			b.fail(fmt.Errorf("-only: no group %q; there are %s", name, allGroups))
		}
	}
	b.run("go", "build", "-o", b.program(), "./cmd/contender")
	b.row("what", "measured", "from")
	b.row("---", "---", "---")
	for _, name := range only {
		if b.err == nil && (name != "riddler" || riddler != "") {
			groups[name]()
		}
	}
}

func (b *bench) evolve() {
	b.row("`evolve`, population 1,000: time in the simulators",
		fmt.Sprintf("Blotto %.0f%%, Sunburn %.0f%%, hockey %.0f%%", simulatorShare(b, blotto.Kind()), simulatorShare(b, sunburn.Kind()), simulatorShare(b, hockey.Kind())),
		"a CPU profile of a coevolving run, its files and charts included")
}

// scripts times two rule scripts, which the peers run as Python.
func (b *bench) scripts() {
	const n = 20_000
	field := randomField(b, blotto.Kind(), n)
	for _, rule := range [][2]string{{"three-in-a-row.star", "asks only who won each town"}, {"survivors.star", "counts soldiers"}} {
		script := "docs/examples/" + rule[0]
		peers := figures{b, string(b.run(b.python(), "internal/tools/bench/peers/scripts.py", script, field)), peerFigure}
		rate := n * (n - 1) / 2 / b.timeCommand("tournament", "blotto", field, "--rules", script, "--workers", "1")
		b.row(fmt.Sprintf("`%s`, which %s: round robin, whole command, 20,000 entries, against CPython and Numba", rule[0], rule[1]),
			times(rate/peers.get("cpython"))+", "+times(rate/peers.get("numba")),
			fmt.Sprintf("%.0f M pairs/s against %.2f and %.0f", rate/1e6, peers.get("cpython")/1e6, peers.get("numba")/1e6))
	}
}

func (b *bench) blotto(peers figures) {
	const n = 100_000
	field, compiled := randomField(b, blotto.Kind(), n), filepath.Join(b.scratch, "blotto")
	b.run("gcc", "-O3", "-march=native", "internal/tools/bench/peers/blotto.c", "-o", compiled)
	inC := func(name string) float64 { return figures{b, string(b.run(compiled)), peerFigure}.get(name) }
	c := compare(func() float64 { return n * (n - 1) / b.timeOnce("tournament", "blotto", field, "--workers", "1") }, func() float64 { return inC("plain") })
	b.row("Blotto round robin, whole command, 100,000 entries, against gcc's vectoriser, and the faster of NumPy and Numba",
		fmt.Sprint(c, ", ", times(c.ours/max(peers.get("numpy"), peers.get("numba")))),
		fmt.Sprintf("%.1f G matches/s against %.1f, %.1f and %.1f; C intrinsics %.1f",
			c.ours/1e9, c.theirs/1e9, peers.get("numpy")/1e9, peers.get("numba")/1e9, inC("intrinsics")/1e9))
	batch := b.goBenchmark("./games/blotto", "Batch/default")
	b.row("Blotto kernel against its plain Go twin", times(batch.get("x-plain-kernel")), times(batch.get("x-Play"))+" one match at a time")
}

func (b *bench) sunburn(peers figures) {
	const n = 1000
	field := randomField(b, sunburn.Kind(), n)
	c := compare(func() float64 {
		return 3 * n * (n - 1) / 2 / b.timeOnce("tournament", "sunburn", field, "--workers", "1")
	}, b.shotByShot)
	b.row("Sunburn round robin, whole command, 1,000 random ships, against shot-by-shot Go and Numba",
		fmt.Sprint(c, ", ", times(c.ours/peers.get("numba-sunburn"))),
		fmt.Sprintf("%.1f M fights/s against %.2f and %.2f", c.ours/1e6, c.theirs/1e6, peers.get("numba-sunburn")/1e6))
	c = compare(func() float64 { return b.fightRate("RoundRobin", "-tags", "purego") }, b.shotByShot)
	b.row("Sunburn round robin in plain Go, 1,000 random ships, against shot-by-shot Go",
		c.String(), fmt.Sprintf("%.1f M fights/s, without starting, reading or printing", c.ours/1e6))
	random, evolved := b.goBenchmark("./games/sunburn", "Expect/tournament/random"), b.goBenchmark("./games/sunburn", "Expect/tournament/evolved")
	b.row("exact Sunburn odds, median pair, in shot-by-shot fights",
		fmt.Sprintf("%.0f fights", random.get("median-fights/pair")),
		fmt.Sprintf("%.0f µs for random ships; %.0f fights for evolved ones", random.get("median-ns/pair")/1e3, evolved.get("median-fights/pair")))
}

// fightRate returns the fights a second in one of Sunburn's benchmarks.
func (b *bench) fightRate(name string, flags ...string) float64 {
	return b.goBenchmark("./games/sunburn", name, append(flags, "-benchtime", "1s")...).get("fights/s")
}

func (b *bench) shotByShot() float64 { return b.fightRate("ShotByShot") }

func (b *bench) hockey() {
	fight := 1 / b.shotByShot()
	game := b.goBenchmark("./games/hockey/internal/coach", "FastCoach").get("ns/game") / 1e9
	b.row("hockey, fast coach, one game, in shot-by-shot fights", fmt.Sprintf("%.1f fights", game/fight), fmt.Sprintf("%.1f µs against %.1f µs per fight", game*1e6, fight*1e6))
	exact := b.goBenchmark("./games/hockey/internal/coach", "ExactCoach")
	b.row("hockey, exact coach, a game of random teams",
		fmt.Sprintf("median %.1f ms, slowest %.0f ms", exact.get("median-ms"), exact.get("max-ms")),
		fmt.Sprintf("the hardest game that a search found takes %.1f s", b.goBenchmark("./games/hockey/internal/coach", "ExactCoachHardest").get("ns/op")/1e9))
	b.row("hockey, exact coach, the hardest known pair on one core",
		fmt.Sprintf("%.2f s", b.goBenchmark("./games/hockey/internal/coach", "ExactCoachHardestPair", "-cpu", "1").get("ns/op")/1e9), "that game and its return, one after the other")
}

func (b *bench) workers() {
	speedUp := func(what, game, field string) {
		on := func(workers string) func() float64 {
			return func() float64 { return 1 / b.timeOnce("tournament", game, field, "--workers", workers) }
		}
		c := compare(on("2"), on("1"))
		b.row("two workers against one, round robin, whole command, "+what, c.String(), fmt.Sprintf("%.2f s against %.2f", 1/c.ours, 1/c.theirs))
	}
	speedUp("100,000 Blotto entries", "blotto", randomField(b, blotto.Kind(), 100_000))
	speedUp("5,000 ships", "sunburn", randomField(b, sunburn.Kind(), 5000))
	speedUp("700 hockey teams", "hockey", randomField(b, hockey.Kind(), 700))
}

// search counts the seeds with which a default run finds each field's proved optimum.
func (b *bench) search(peers figures, folder string) {
	for round := 1; round <= 4; round++ {
		name := fmt.Sprintf("riddler-%d.csv", round)
		field := filepath.Join(folder, name)
		var proof struct {
			Fitness float64
			Proved  bool
		}
		proving := command(b, &proof, "counter", "blotto", "--field", field, "--seed", "1")
		found, slowest := 0, 0.0
		for seed := 1; seed <= 10; seed++ {
			var run struct{ Best []struct{ Fitness float64 } }
			out := filepath.Join(b.scratch, fmt.Sprintf("search-%d-%d", round, seed))
			slowest = max(slowest, command(b, &run, "evolve", "blotto", "--field", field, "--seed", fmt.Sprint(seed), "--out", out))
			if proof.Proved && len(run.Best) > 0 && run.Best[0].Fitness > proof.Fitness-1e-9 {
				found++
			}
		}
		peer := ""
		if round <= 3 { // the peer knows those rounds' optima
			peer = fmt.Sprintf("DEAP finds it with %.0f of 10", peers.get("deap-"+name))
		}
		b.row(fmt.Sprintf("Riddler round %d, all cores: `evolve` finds the optimum; `counter` proves it", round),
			fmt.Sprintf("%d of 10, %.1f s at most; %.1f s", found, slowest, proving), peer)
	}
}

func times(ratio float64) string {
	return strconv.FormatFloat(ratio, 'f', max(2-int(math.Log10(ratio)), 0), 64) + "×"
}
