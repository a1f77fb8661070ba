package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// A pool lends out processes, and starts one when none is idle. So there is one for each worker.
type pool struct {
	file *File

	mu   sync.Mutex
	idle []*process
	// closing ends when the pool is closed, and with it the requests that are out.
	closing    context.Context
	beginClose context.CancelCauseFunc
	busy       sync.WaitGroup
}

func newPool(f *File) *pool {
	p := &pool{file: f}
	p.closing, p.beginClose = context.WithCancelCause(context.Background())
	return p
}

// ask sets each request's points. A process that fails or is stopped has ended when it returns.
func (p *pool) ask(ctx context.Context, requests []request) error {
	if len(requests) == 0 || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	running, err := p.borrow()
	if err != nil {
		return err
	}
	defer p.busy.Done()
	if running == nil {
		if running, err = start(p.file); err != nil {
			return p.file.failure(err, "", requests[0])
		}
	}
	unwatchCaller, unwatchPool := context.AfterFunc(ctx, running.abandon), context.AfterFunc(p.closing, running.abandon)
	answered, err := running.ask(requests)
	if wanted, open := unwatchCaller(), unwatchPool(); !wanted || !open {
		running.end()
		return cmp.Or(context.Cause(ctx), context.Cause(p.closing))
	}
	if err != nil {
		running.end()
		return p.file.failure(err, running.complaints.String(), requests[min(answered, len(requests)-1)])
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, running)
	return nil
}

// borrow counts the caller as busy, and returns an idle process if there is one.
func (p *pool) borrow() (idle *process, _ error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closing.Err() != nil {
		return nil, context.Cause(p.closing)
	}
	p.busy.Add(1)
	if last := len(p.idle) - 1; last >= 0 {
		idle, p.idle = p.idle[last], p.idle[:last]
	}
	return idle, nil
}

// close returns when every process has ended.
func (p *pool) close() error {
	p.mu.Lock()
	p.beginClose(errors.New(p.file.name + " has been closed"))
	p.mu.Unlock()
	p.busy.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	failures := make([]error, len(p.idle))
	var group sync.WaitGroup
	for i, running := range p.idle {
		group.Go(func() { failures[i] = running.finish() })
	}
	group.Wait()
	p.idle = nil
	if err := cmp.Or(failures...); err != nil {
		return fmt.Errorf("the program %w, so the results may be wrong", err)
	}
	return nil
}

// failure words what went wrong with a request. The cause reads on from "the program".
// The match comes last, so that a caller can add to the sentence.
func (f *File) failure(cause error, complaints string, r request) error {
	if complaints != "" {
		complaints = "Its standard error ends:\n  " + strings.ReplaceAll(complaints, "\n", "\n  ") + "\n"
	}
	return fmt.Errorf("%s: the program %w\n%sThe match was %q against %q, with seed %d", f.name, cause, complaints, r.a, r.b, r.seed)
}
