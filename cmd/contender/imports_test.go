package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/contender/contender/"
	// Each import, and the only places that may use it.
	allowed := map[string][]string{
		module + "experiments":           {"cmd/", "experiments"},
		module + "evolve":                {"cmd/", "experiments", "evolve", "internal/tools/bench"},
		module + "plots":                 {"cmd/", "experiments", "evolve", "internal/analysis/report", "internal/gallery", "internal/publish"},
		module + "games/blotto":          {"cmd/contender", "internal/tools/bench", "evolve/forecast/internal/fitcrowd"},
		module + "games/sunburn":         {"cmd/contender", "internal/tools/bench"},
		module + "games/hockey":          {"cmd/contender", "internal/tools/bench"},
		module + "games/throws":          {"cmd/contender"},
		module + "internal/toy":          {},
		"github.com/MaxHalford/eaopt":    {"evolve/internal/ga"},
		"gonum.org/v1/plot":              {"plots"},
		"github.com/spf13/cobra":         {"cmd/"},
		"github.com/schollz/progressbar": {"cmd/"},
	}
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		user := strings.TrimPrefix(paths[0], module)
		for _, imported := range paths[1:] {
			if user == "evolve/internal/search" && strings.HasPrefix(imported, module+"evolve") && imported != module+"evolve/internal/choose" {
				t.Errorf("%s imports %s, so it is no longer a leaf", user, imported)
			}
			if owner, _, _ := strings.Cut(paths[0], "/internal/"); owner+"/" != module && strings.HasPrefix(imported, owner+"/internal/") {
				continue // a part of the same package
			}
			for guarded, users := range allowed {
				if strings.HasPrefix(imported, guarded) && !slices.ContainsFunc(users, func(u string) bool { return strings.HasPrefix(user, u) }) {
					t.Errorf("%s imports %s", user, imported)
				}
			}
		}
	}
}
