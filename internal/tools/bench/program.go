package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/contender/contender/games/program"
)

// programs times games that Python plays.
func (b *bench) programs() {
	b.fail(os.Unsetenv("PYTHONUNBUFFERED")) // which would double the writes of every answer
	b.pipeRate()
	b.besideDEAP()
}

// pipeRate compares a round robin with the program alone, answering the same pairs from a file.
func (b *bench) pipeRate() {
	const n, script = 1000, "internal/tools/bench/peers/trivial.py"
	certain, lucky := b.gameFile("certain", script, "certain = true\nmatch_seconds = 0.00001"), b.gameFile("lucky", script, "match_seconds = 0.00001")
	file, err := program.Read(certain)
	if b.fail(err); b.err != nil {
		return
	}
	field := randomField(b, file.Kind(), n)
	lines, err := os.ReadFile(field)
	b.fail(err)
	var requests bytes.Buffer
	entries := strings.Fields(string(lines))
	for i, first := range entries {
		for _, second := range entries[:i] {
			fmt.Fprintf(&requests, `{"a":[%s],"b":[%s],"seed":0}`+"\n", first, second)
		}
	}
	input := filepath.Join(b.scratch, "requests")
	b.fail(os.WriteFile(input, requests.Bytes(), 0o666))
	roundRobin := func(game string) []string { return []string{b.program(), "tournament", game, field, "--workers", "1"} }
	took := b.takeTurns(input, []string{b.python(), script}, roundRobin(certain), roundRobin(lucky))
	const pairs = n * (n - 1) / 2
	b.row("a trivial Python game, round robin, whole command, 1,000 entries, against the program answering from a file",
		fmt.Sprintf("%.0f%% without luck, %.0f%% with", 100*took[0].clock/took[1].clock, 100*took[0].clock/took[2].clock),
		fmt.Sprintf("%.0f and %.0f k matches/s against %.0f; by the CPU time of both processes, %.0f%% and %.0f%%",
			pairs/took[1].clock/1e3, pairs/took[2].clock/1e3, pairs/took[0].clock/1e3, 100*took[0].cpu/took[1].cpu, 100*took[0].cpu/took[2].cpu))
}

// besideDEAP turns off the aids to search that the peer lacks, so that both hold the same round robins.
func (b *bench) besideDEAP() {
	const population, generations = "100", "10"
	game := b.gameFile("dilemma", "docs/examples/dilemma.py", "certain = true\nranking = 'points'\nmatch_seconds = 0.0001")
	deap := []string{b.python(), "internal/tools/bench/peers/dilemma_deap.py", population, generations}
	evolve := func(workers string) []string {
		return []string{b.program(), "evolve", game, "--seed", "1", "--population", population, "--generations", generations, "--workers", workers,
			"--sample", population, "--archive", "0", "--yardstick", "0", "--niching=false", "--local-search", "0", "--finalists", "1", "--out", b.turnFolder()}
	}
	took := b.takeTurns(os.DevNull, evolve("1"), evolve("2"), deap, append(deap, "cached"))
	b.row("coevolving the Python dilemma, 10 generations of 100, whole command, against DEAP calling the same function, plainly and through a cache",
		times(took[2].clock/took[0].clock)+", "+times(took[3].clock/took[0].clock),
		fmt.Sprintf("%.1f s, charts included, against %.1f and %.1f; %.1f s with two workers; CPU time %.1f s against %.1f and %.1f",
			took[0].clock, took[2].clock, took[3].clock, took[1].clock, took[0].cpu, took[2].cpu, took[3].cpu))
}

// gameFile writes one for a Python script whose entries are five chances, and returns its path.
func (b *bench) gameFile(name, script, keys string) string {
	script, err := filepath.Abs(script)
	b.fail(err)
	path := filepath.Join(b.scratch, name+".toml")
	b.fail(os.WriteFile(path, fmt.Appendf(nil, "command = [%q, %q]\n%s\nentry = {kind = 'reals', length = 5, min = 0, max = 1}", b.python(), script, keys), 0o666))
	return path
}

// A timing is in seconds. Its CPU time includes that of a process's children.
type timing struct{ clock, cpu float64 }

// turnFolder is removed after each turn of takeTurns.
func (b *bench) turnFolder() string { return filepath.Join(b.scratch, "turn") }

// takeTurns runs commands by turns, from one file to another, and returns the least of three times for each.
func (b *bench) takeTurns(input string, commands ...[]string) []timing {
	least := make([]timing, len(commands))
	for turn := 0; turn < 3*len(commands) && b.err == nil; turn++ {
		i := turn % len(commands)
		if turn == i {
			least[i] = timing{math.Inf(1), math.Inf(1)}
		}
		took, err := timeOnce(input, filepath.Join(b.scratch, "output"), commands[i])
		b.fail(err)
		b.fail(os.RemoveAll(b.turnFolder()))
		least[i] = timing{min(least[i].clock, took.clock), min(least[i].cpu, took.cpu)}
	}
	return least
}

func timeOnce(input, output string, words []string) (timing, error) {
	in, err := os.Open(input)
	if err != nil {
		return timing{}, err
	}
	defer in.Close()
	out, err := os.Create(output)
	if err != nil {
		return timing{}, err
	}
	defer out.Close()
	var complaints bytes.Buffer
	cmd, start := exec.Command(words[0], words[1:]...), time.Now()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &complaints
	if err := cmd.Run(); err != nil {
		return timing{}, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return timing{time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()}, nil
}
