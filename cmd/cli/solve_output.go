package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// advice says what to enter.
func (r solveResult) advice() []string {
	mix := "mix of " + text.Count(len(r.Mix), "entry", "entries")
	submit := "Submit " + r.Draw + ", drawn from a " + mix + "."
	if r.Stopped && r.Edge > r.Margin {
		submit += " It is not safe yet, as a reply beats that mix."
	}
	switch {
	case len(r.Mix) == 1:
		return []string{submit}
	case r.AsEntry != "":
		return []string{
			"Play the " + mix + ", drawing afresh for each match. It can be entered whole, as written under as_entry in " + solutionFile + ".",
			"One draw that is kept for every match, such as " + r.Draw + ", is not safe.",
		}
	}
	return []string{submit, "The edge below is over the mix, not over any one draw. If you may change entries between matches, play the mix: draw afresh for each."}
}

// verdict says how safe the mix is.
func (r solveResult) verdict(info games.Info) (lines []string) {
	if r.Stopped {
		lines = append(lines, "The search was stopped early, after "+text.Count(len(r.History), "iteration", "iterations")+".")
	}
	lines = append(lines, "The best reply found is "+r.BestReply+".",
		fmt.Sprintf("Its edge over the mix is %s %s per match (%s).", text.WithMargin(r.Edge, r.Margin, 5), arena.EdgeName(info), r.Method))
	switch {
	case r.Proved:
		lines = append(lines, "Proved"+r.Proof.limits()+": no entry has a greater edge.")
	case r.Proof != nil:
		lines = append(append(lines, "Proved"+r.Proof.limits()+": none of those has a greater edge."), r.Proof.caveat()...)
	case r.Bound != nil:
		lines = append(lines, "Not proved the best reply, but a bound holds: no entry has an edge over "+text.Number(math.Ceil(*r.Bound*1e5)/1e5, 5)+".")
	case r.Stopped:
		lines = append(lines, "Not proved: this is a lower bound from a short search, and the best reply's edge may be far greater.")
	case r.Edge-r.Margin < 1e-5:
		lines = append(lines, "Not proved: no reply was found that beats the mix, but not every entry was tried, so one may exist.")
	default:
		lines = append(lines, "Not proved: this is a lower bound, since a better reply may exist.")
	}
	if info.Rules.GameFile.Text != "" && !r.Stopped && r.Edge > r.Margin {
		lines = append(lines, "The search is sized by match_seconds. If check finds that too high, lower it for a safer mix.")
	}
	if len(r.Rechecked) > 0 {
		best := r.Rechecked[0]
		lines = append(lines, fmt.Sprintf("Scored again (%s), the best of the strongest replies has an edge of %s, and others may have more.", best.Method, text.WithMargin(best.Edge, best.Margin, 3)))
	}
	return lines
}

// edgeFact is the edge, with what kind of number it is in a few words.
func (r solveResult) edgeFact() plots.Fact {
	fact := plots.Fact{Name: "Best reply's edge", Value: text.WithMargin(r.Edge, r.Margin, 5)}
	switch {
	case r.Proof != nil:
		fact.Name += ", proved" + r.Proof.limits()
	case r.Stopped:
		fact.Name += ", a lower bound from a stopped search"
	default:
		fact.Name += ", a lower bound"
	}
	return fact
}

// tables returns at most so many entries of the mix, then what else was played against it.
func (r solveResult) tables(most int) []games.Section {
	mix := games.Section{Title: "The mix", Header: []string{"entry", "weight"}}
	for _, share := range r.Mix[:min(most, len(r.Mix))] {
		mix.Rows = append(mix.Rows, []string{share.Entry, strconv.FormatFloat(share.Weight, 'f', 6, 64)})
	}
	if rest := len(r.Mix) - most; rest > 0 {
		mix.Notes = []string{fmt.Sprintf("… and %d more.", rest)}
	}
	sections := []games.Section{mix}
	add := func(title string, records []edgeRecord) {
		if len(records) == 0 {
			return
		}
		section := games.Section{Title: title + ", " + records[0].Method, Header: []string{"opponent", "edge over the mix"}}
		for _, e := range records[:min(5, len(records))] {
			section.Rows = append(section.Rows, []string{e.Entry, text.WithMargin(e.Edge, e.Margin, 3)})
		}
		sections = append(sections, section)
	}
	add(fmt.Sprintf("The best of the %d strongest replies", len(r.Rechecked)), r.Rechecked)
	add("Built-in players with 95% intervals", r.Players)
	return sections
}

// The files of solve's folder, besides its report.
const (
	mixFile      = "mix.csv"
	solutionFile = "solve.json"
	edgeChart    = "edge"
)

// claim refuses, before any work, an --out that cannot or must not be written, and locks the folder that it names.
func (request solveRequest) claim(a *app, info games.Info) (release func(), err error) {
	dir := request.out.folder()
	folder := outdir.Folder{Path: dir, Kind: outdir.Solution, Replaces: func(string) bool {
		// The solution is written first, so it says whose files a killed solve has left.
		var begun solveResult
		data, err := os.ReadFile(filepath.Join(dir, solutionFile))
		return err == nil && json.Unmarshal(data, &begun) == nil && !outdir.Solution.Complete(dir) &&
			begun.Game == info.Name && begun.Rules.Equal(info.Rules) && (a.chosenSeed == nil || begun.Seed == a.seed())
	}}
	if info.Rules.Script.Text != "" {
		folder.Files = []string{outdir.ScriptFile}
	}
	if err := request.out.check(a, folder); err != nil || dir == "" {
		return func() {}, err
	}
	return folder.Claim(nil)
}

// save fills a folder and returns it, and also writes the file that --out may name.
func (r solveResult) save(a *app, request solveRequest, info games.Info, chart plots.Chart) (dir string, err error) {
	if dir = request.out.folder(); dir == "" {
		if dir, err = outdir.Fresh(fmt.Sprintf("solve-%s-%d", info.Name, r.Seed)); err != nil {
			return "", err
		}
	}
	report := r.report(a, info, chart, request.iterations > 0 || a.timeLimit > 0 || a.ctx.Err() != nil)
	var warnings []string
	writeJSON := func(w io.Writer) error { return text.WriteJSON(w, r) }
	if err = outdir.Write(filepath.Join(dir, solutionFile), writeJSON); err == nil {
		err = outdir.Write(filepath.Join(dir, mixFile), r.writeMix)
	}
	if script := info.Rules.Script.Text; err == nil && script != "" {
		err = outdir.WriteBytes(filepath.Join(dir, outdir.ScriptFile), []byte(script))
	}
	if err == nil {
		_, err = gallery.Request{Out: dir, Workers: a.workers, Warnings: &warnings}.Fill(report)
	}
	exportErr := request.out.save(r.writeMix, writeJSON, report, edgeChart, &warnings)
	a.warnAll(warnings)
	return dir, cmp.Or(err, exportErr)
}

func (r solveResult) writeMix(w io.Writer) error {
	var rows [][]string
	for _, share := range r.Mix {
		rows = append(rows, []string{share.Entry, strconv.FormatFloat(share.Weight, 'f', -1, 64)})
	}
	return roster.WriteCSV(w, []string{"entry", "weight"}, rows)
}

func (r solveResult) report(a *app, info games.Info, chart plots.Chart, cutShort bool) plots.Report {
	var flags []string
	if cutShort {
		flags = []string{"--iterations", strconv.Itoa(max(len(r.History), 1))}
	}
	draw := plots.Fact{Name: "Entry to submit", Value: r.Draw}
	if r.AsEntry != "" && len(r.Mix) > 1 {
		draw.Name = "One draw, not safe by itself"
	}
	report := plots.Report{
		Title: "A mix for " + info.Name, Summary: strings.Join(r.advice(), " "),
		Result: []plots.Fact{
			draw,
			{Name: "Entries in the mix", Value: strconv.Itoa(len(r.Mix))},
			r.edgeFact(),
		},
		Sections: []plots.Section{{
			Heading: "How safe it is", Text: r.verdict(info),
			Figures: []plots.Figure{{Name: edgeChart, Chart: chart, Caption: "The best reply found at each iteration, and the size of the mix."}},
		}},
		Settings: []plots.Fact{{Name: "Rules", Value: info.Rules.String()}, {Name: "Seed", Value: fmt.Sprint(r.Seed)}, {Name: "Iterations", Value: strconv.Itoa(len(r.History))}},
		Command:  text.Command(a.repeatCommand([]string{"solve", info.Name}, info, flags, r.Seed)...),
	}
	for _, table := range r.tables(100) {
		report.Sections = append(report.Sections, plots.Section{Heading: table.Title, Text: table.Notes, Tables: []plots.Table{{Header: table.Header, Rows: table.Rows}}})
	}
	return report
}
