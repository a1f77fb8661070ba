//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contender/contender/games"
)

// publishPage runs a tournament among some entries, and returns the path of its page.
func publishPage(t *testing.T, game, entries string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.html")
	command := exec.CommandContext(t.Context(), "contender", append([]string{"tournament", game, "-", "--seed", "1", "--out", path}, flags...)...)
	command.Stdin = strings.NewReader(entries)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

const hostile = `</script><img src=x onerror=document.title=1>`

func TestThePageInABrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	entries := "name,entry\nZoë,\"0,3,3\"\n" + hostile + ",\"1,1,4\"\nAda,\"2,4,0\"\nBo,\"6,0,0\"\n"
	rules := []string{"--set", "values=2,3,4", "--set", "soldiers=6"}
	page := publishPage(t, "blotto", entries, rules...)
	const names, meetings = `shown("#section-0 td:nth-child(2)")`, `shown("dialog .scroll > table > tbody > tr:first-child")`
	const fits = `document.documentElement.scrollWidth <= innerWidth && document.querySelector("dialog").scrollWidth <= innerWidth`

	for _, width := range []int{1100, 360} {
		b.open(page, width)
		b.want(names, "Ada", hostile, "Zoë", "Bo")
		b.want(`document.title + document.querySelectorAll("img[src=x]").length`, "Blotto tournament0")

		// By keyboard alone: past the contents to the search, then a heading, then a name.
		b.press("Tab", "Tab", "Tab", "Tab", "Tab", "zoe")
		b.want(names, "Zoë")
		b.press(repeated("Tab", 11, "Enter")...)
		b.want(`shown("dialog h2") + location.hash`, "Zoë#entrant-3")
		b.want(meetings, "1 Ada lost 4 to 5", "2 "+hostile+" lost 3 to 6", "4 Bo won 7 to 2")
		b.press("Tab", "ArrowDown")
		b.want(meetings, "4 Bo won 7 to 2")
		b.press("Tab", "Tab", "Tab", "Enter")
		b.want(`shown(".parts tbody tr")`, "1 2 0 6 lost", "2 3 3 0 won", "3 4 3 0 won")
		b.want(fits, "true")
		b.press("Escape")
		b.want(`document.activeElement.textContent + shown("dialog")`, "Zoë")
	}

	b.open(page, 1100)
	b.press(repeated("Tab", 8, "Enter", "Enter")...)
	b.want(names, "Zoë", "Bo", "Ada", hostile)

	// Stored meetings say what the worked-out ones did, and an address leads to an entrant.
	b.open(publishPage(t, "blotto", entries, append(rules, "--hide-entries")...)+"#entrant-3", 360)
	b.want(meetings, "1 Ada lost 4 to 5", "2 "+hostile+" lost 3 to 6", "4 Bo won 7 to 2")
	b.want(`/\d,\d,\d/.test(document.querySelector("main").textContent.replace(/"meetings":.*|values=2,3,4/g, ""))`, "false")

	b.call("Emulation.setScriptExecutionDisabled", `{"value": true}`)
	b.open(page, 360)
	b.want(names, "Ada", hostile, "Zoë", "Bo")
	b.want(`shown("button, input")`)
}

// repeated returns a key so many times, and then some others.
func repeated(key string, times int, then ...string) []string {
	return append(strings.Fields(strings.Repeat(key+" ", times)), then...)
}

func TestAPageOf2000EntrantsIsUnder5MB(t *testing.T) {
	t.Parallel()
	// Throws has the longest scores and entries, and its meetings must be stored.
	entries, rng := "name,entry\n", games.Seed(1).Rand()
	for i := range 2000 {
		entries += fmt.Sprintf("An entrant with a long name %d,open=%d-%d/quit=%d/fight=same.beat.random.over.under/forgive=20\n", i, 1e7+rng.IntN(1e7), 5e7+rng.IntN(5e7), rng.IntN(3))
	}
	page, err := os.ReadFile(publishPage(t, "throws", entries, "--set", "throws=2", "--set", "highest=100000000"))
	must(t, err)
	if len(page) > 5e6 || !bytes.Contains(page, []byte("listed only with the top 20, and with the 40 on either side")) {
		t.Errorf("the page has %d bytes, or does not say what it leaves out", len(page))
	}
}
