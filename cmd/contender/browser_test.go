//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A browser is headless Chromium, driven by its DevTools protocol over a pipe.
type browser struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	session string
	calls   int
}

func newBrowser(t *testing.T) *browser {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("the page's test needs chromium")
	}
	commands, to, err := os.Pipe()
	must(t, err)
	from, replies, err := os.Pipe()
	must(t, err)
	profile, err := os.MkdirTemp("", "contender-chromium")
	must(t, err)
	chromium := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--remote-debugging-pipe", "--user-data-dir="+profile)
	chromium.ExtraFiles = []*os.File{commands, replies}
	must(t, chromium.Start())
	commands.Close()
	replies.Close()
	t.Cleanup(func() {
		to.Close()          // which ends it
		_ = chromium.Wait() // how it ended is no matter
		os.RemoveAll(profile)
	})
	must(t, from.SetReadDeadline(time.Now().Add(5*time.Minute)))
	b := &browser{t: t, to: to, from: bufio.NewReader(from)}
	target := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId": %q, "flatten": true}`, target).SessionID
	b.call("Page.enable", `{}`)
	b.call("Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A reply holds whatever parts of the protocol's messages the tests use.
type reply struct {
	ID     int
	Method string
	Error  json.RawMessage
	Result result
}

type result struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

func (b *browser) await(wanted func(reply) bool) reply {
	for {
		message, err := b.from.ReadBytes(0)
		must(b.t, err)
		var r reply
		must(b.t, json.Unmarshal(message[:len(message)-1], &r))
		if wanted(r) {
			return r
		}
	}
}

func (b *browser) send(method, params string) {
	b.calls++
	_, err := fmt.Fprintf(b.to, `{"id": %d, "sessionId": %q, "method": %q, "params": %s}`+"\x00", b.calls, b.session, method, params)
	must(b.t, err)
}

func (b *browser) call(method, params string, args ...any) result {
	b.t.Helper()
	b.send(method, fmt.Sprintf(params, args...))
	r := b.await(func(r reply) bool { return r.ID == b.calls })
	if r.Error != nil || r.Result.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s%s", method, r.Error, r.Result.ExceptionDetails)
	}
	return r.Result
}

// open shows a file in a window of some width.
func (b *browser) open(path string, width int) {
	b.call("Emulation.setDeviceMetricsOverride", `{"width": %d, "height": 800, "deviceScaleFactor": 1, "mobile": false}`, width)
	b.send("Page.navigate", fmt.Sprintf(`{"url": %q}`, "file://"+path))
	b.await(func(r reply) bool { return r.Method == "Page.loadEventFired" })
}

// press presses keys by name, and types any other word.
func (b *browser) press(keys ...string) {
	for _, key := range keys {
		code, named := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowDown": 40}[key]
		if !named {
			b.call("Input.insertText", `{"text": %q}`, key)
			continue
		}
		for _, event := range []string{"keyDown", "keyUp"} {
			b.call("Input.dispatchKeyEvent", `{"type": %q, "key": %q, "windowsVirtualKeyCode": %d, "text": %q}`, event, key, code, map[string]string{"Enter": "\r"}[key])
		}
	}
}

// want checks a JavaScript expression. In it, shown(selector) is the text of the elements that can be seen, a line each.
func (b *browser) want(expression string, lines ...string) {
	b.t.Helper()
	const shown = `const shown = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility()).map((e) => e.innerText.replace(/\s+/g, " ").trim()).join("\n");`
	got := b.call("Runtime.evaluate", `{"expression": %q}`, "{"+shown+"String("+expression+")}").Result.Value
	if want := strings.Join(lines, "\n"); got != want {
		b.t.Errorf("%s is\n%s\nnot\n%s", expression, got, want)
	}
}
