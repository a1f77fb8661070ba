package cli

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

type playRequest struct {
	entries []string
	trace   bool
}

func (a *app) playCommand() *cobra.Command {
	var request playRequest
	command := &cobra.Command{
		Use:   "play GAME A B",
		Short: "Explain one pairing",
		Long: `Give A's chances in a match against B: exact where the game can work them out,
and otherwise sampled.`,
		Args: arguments("GAME", "A", "B"),
	}
	a.addRemark(command, func(s sample) bool { return s.advises }, "In %s it also advises each side how to play.")
	a.addExamples(command,
		example{func(s sample) bool { return s.traces }, "play {game} {a} {b} --trace"},
		example{anyGame, "play {game} {a} {b}"},
		example{anyGame, "play {game} {a} {b} --set {setting}"},
	)
	command.Flags().BoolVar(&request.trace, "trace", false, "also tell one match, step by step")
	a.addRepeatsFlag(command)
	return a.forGame(command, func(g Game, args []string) error {
		request.entries = args
		return g.play(a, request)
	})
}

type playResult struct {
	Game   string           `json:"game"`
	Rules  games.RuleChoice `json:"rules"`
	Seed   *games.Seed      `json:"seed,omitempty"`
	A      string           `json:"a"`
	B      string           `json:"b"`
	Win    float64          `json:"win"`
	Draw   float64          `json:"draw"`
	Loss   float64          `json:"loss"`
	Points []float64        `json:"points,omitempty"`
	Score  float64          `json:"score"`
	Margin float64          `json:"margin,omitempty"`
	Method string           `json:"method"`
	Advice []games.Section  `json:"advice,omitempty"`
	Trace  []games.Section  `json:"trace,omitempty"`

	figures []games.Figure
}

// MarshalJSON adds the game's own figures, each under its name.
func (r playResult) MarshalJSON() ([]byte, error) {
	type plain playResult
	object, err := json.Marshal(plain(r))
	if err != nil {
		return nil, err
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(object, &keys); err != nil {
		return nil, err
	}
	for _, figure := range r.figures {
		if keys[figure.Name] != nil {
			return nil, fmt.Errorf("the game's figure %s has the name of one of play's own", text.Quote(figure.Name))
		}
		values, err := json.Marshal(figure.Values)
		if err != nil {
			return nil, err
		}
		object = fmt.Appendf(object[:len(object)-1], ",%q:%s}", figure.Name, values)
	}
	return object, nil
}

func (g bound[E]) play(a *app, request playRequest) error {
	game, err := load.Game(a.loader, g.kind, load.ToPlay)
	if err != nil {
		return err
	}
	entries, err := load.Entries(game, request.entries)
	if err != nil {
		return err
	}
	total, err := arena.ExpectPair(a.ctx, game, entries[0], entries[1], a.arenaOptions(nil))
	if err != nil {
		return err
	}
	info := game.Info
	share := 1 / float64(cmp.Or(a.repeats, info.Repeats))
	match := total.Times(share)
	result := playResult{
		Game: info.Name, Rules: info.Rules, A: game.Format(entries[0]), B: game.Format(entries[1]),
		Win: tidy(match.Wins), Draw: tidy(match.Ties), Loss: tidy(match.Losses),
		Score: tidy(info.Ranking.Score(match)), Margin: tidy(total.Margin * share), Method: arena.Method(game, total.Sampled),
	}
	if info.Points != "" {
		result.Points = []float64{tidy(match.Points[0]), tidy(match.Points[1])}
	}
	if adviser := game.Adviser; adviser != nil {
		findings := adviser.Advise(entries[0], entries[1])
		result.Advice, result.figures = findings.Sections, findings.Figures
	}
	if request.trace {
		tracer := game.Tracer
		if tracer == nil {
			return console.Misusef("%s cannot trace a match; leave out --trace", info.Name)
		}
		result.Trace = tracer.Trace(entries[0], entries[1], a.seed())
	}
	if total.Sampled || request.trace && !game.Certain(entries...) {
		result.Seed = new(a.seed())
	}
	if a.JSON {
		return printJSON(a, result)
	}
	a.printPlay(result, info)
	return nil
}

func (a *app) printPlay(r playResult, info games.Info) {
	a.Heading(info, r.Seed)
	header := []string{"", "entry", "wins", "draws", "loses"}
	percent := func(chance float64) string { return text.Number(100*chance, 4) + "%" }
	rows := [][]string{
		{"A", r.A, percent(r.Win), percent(r.Draw), percent(r.Loss)},
		{"B", r.B, percent(r.Loss), percent(r.Draw), percent(r.Win)},
	}
	if r.Points != nil {
		header = append(header, info.Points)
		for side := range rows {
			rows[side] = append(rows[side], text.Number(r.Points[side], 3))
		}
	}
	a.Table(header, rows)
	if r.Margin > 0 {
		a.Say("A's score per match (%s) is %s: %s, with a 95%% interval.", scoreName(info), text.WithMargin(r.Score, r.Margin, 4), r.Method)
	} else {
		a.Say("These figures, for one match, are %s.", r.Method)
	}
	a.Sections(r.Advice)
	a.Sections(r.Trace)
}
