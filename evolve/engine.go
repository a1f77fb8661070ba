package evolve

import (
	"context"
	"math/rand"
	"strconv"

	"github.com/MaxHalford/eaopt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// An engine has eaopt breed a run's generations.
//
// eaopt takes fitness to belong to a genome alone, whereas here it comes from a
// tournament. So everyone leaves the model marked as evaluated, the tournament
// is played in eaopt's callback, and the populations are then loaded afresh
// from the run's state, exactly as they are on resuming.
type engine[E any] struct {
	ctx     context.Context
	run     *run[E]
	islands []*island[E]
	rng     source        // for migration
	turns   chan struct{} // eaopt starts a goroutine an island; this holds them to the workers
	err     error
}

// An island is one of eaopt's populations, with what its model needs.
type island[E any] struct {
	*run[E]
	index  int
	rng    source
	played tally
	// genomes is room for a generation and its children, so that breeding does
	// not allocate each one.
	genomes []genome[E]
}

// drive breeds until the run has all its generations, ctx ends or something fails.
func (r *run[E]) drive(ctx context.Context) error {
	e := &engine[E]{ctx: ctx, run: r, turns: make(chan struct{}, parallel.Workers(r.Workers))}
	for i := range r.Islands {
		e.islands = append(e.islands, &island[E]{run: r, index: i})
	}
	config := eaopt.GAConfig{
		NPops:        uint(r.Islands),
		PopSize:      1, // a stand-in, until the first callback loads the population
		NGenerations: uint(r.Generations),
		HofSize:      1,
		Model:        e,
		Callback:     e.callback,
		EarlyStop:    e.done,
		RNG:          rand.New(&e.rng),
	}
	if *r.Migrants > 0 {
		config.Migrator, config.MigFrequency = eaopt.MigRing{NMigrants: uint(*r.Migrants)}, uint(r.MigrateEvery)
	}
	ga, err := config.NewGA()
	if err != nil {
		return err
	}
	if err := ga.Minimize(func(*rand.Rand) eaopt.Genome { return &genome[E]{} }); err != nil {
		return err
	}
	return e.err
}

func (e *engine[E]) done(*eaopt.GA) bool {
	if e.run.generation() >= e.run.Generations {
		return true
	}
	if e.err == nil {
		e.err = context.Cause(e.ctx)
	}
	return e.err != nil
}

// callback completes the generation that eaopt has just bred, and readies the next.
func (e *engine[E]) callback(ga *eaopt.GA) {
	if ga.Generations == 0 {
		e.adopt(ga)
	} else {
		members := make([]member[E], 0, e.run.Population)
		var played tally
		for i, pop := range ga.Populations {
			for _, individual := range pop.Individuals {
				members = append(members, individual.Genome.(*genome[E]).member)
			}
			played.add(e.islands[i].played)
		}
		e.err = e.run.advance(e.ctx, members, played)
	}
	e.load(ga)
}

// adopt puts eaopt's freshly made populations under the run's control.
func (e *engine[E]) adopt(ga *eaopt.GA) {
	ga.Generations = uint(e.run.generation())
	ga.HallOfFame = nil // it would compare scores from different tournaments
	for i, isle := range e.islands {
		pop := &ga.Populations[i]
		pop.ID = strconv.Itoa(i)
		pop.RNG = rand.New(&isle.rng)
		pop.Individuals = make(eaopt.Individuals, e.run.islandSize(i))
		isle.genomes = make([]genome[E], 0, 3*len(pop.Individuals)+1)
	}
}

// load fills the populations from the run's state and keys every generator by
// the generation, so that a checkpoint needs no generator's state.
func (e *engine[E]) load(ga *eaopt.GA) {
	e.rng.Rand = e.run.seed("migration").Rand()
	rest := e.run.members
	for i, isle := range e.islands {
		isle.rng.Rand = e.run.seed("breeding").Key(i).Rand()
		isle.played, isle.genomes = tally{}, isle.genomes[:0]
		individuals := ga.Populations[i].Individuals
		isle.fill(individuals, rest[:len(individuals)])
		rest = rest[len(individuals):]
	}
}

// Apply breeds one island's next generation. With Validate it makes the engine an eaopt.Model.
func (e *engine[E]) Apply(pop *eaopt.Population) (err error) {
	defer parallel.Recover(&err) // this is one of eaopt's goroutines
	e.turns <- struct{}{}
	defer func() { <-e.turns }()

	index, err := strconv.Atoi(pop.ID)
	if err != nil {
		return err
	}
	isle := e.islands[index]
	if e.run.Model == Gladiatorial {
		err = isle.holdGames(e.ctx, pop.Individuals)
	} else {
		err = isle.renew(pop)
	}
	// eaopt now evaluates and sorts, unstably. These values leave it nothing to do.
	for i := range pop.Individuals {
		pop.Individuals[i].Fitness, pop.Individuals[i].Evaluated = float64(i), true
	}
	return err
}

// Validate has nothing to add to the checks on the settings.
func (e *engine[E]) Validate() error { return nil }

// individual wraps a member for eaopt. The result is good for one generation.
func (isle *island[E]) individual(m member[E]) eaopt.Individual {
	isle.genomes = append(isle.genomes, genome[E]{m, isle})
	return eaopt.Individual{Genome: &isle.genomes[len(isle.genomes)-1]}
}

func (isle *island[E]) fill(individuals eaopt.Individuals, members []member[E]) {
	for i := range members {
		individuals[i] = isle.individual(members[i])
	}
}

func membersOf[E any](individuals eaopt.Individuals) []member[E] {
	members := make([]member[E], len(individuals))
	for i := range individuals {
		members[i] = individuals[i].Genome.(*genome[E]).member
	}
	return members
}

// A genome is a member as an eaopt.Genome. Its operators draw from its island's
// generator, which is also the source of the one that eaopt passes them.
type genome[E any] struct {
	member[E]
	island *island[E]
}

// Evaluate is called only on stand-ins.
func (g *genome[E]) Evaluate() (float64, error) { return 0, nil }

func (g *genome[E]) Mutate(*rand.Rand) {
	g.member = member[E]{entry: g.island.operators.mutate(g.entry, &g.island.rng.Rand)}
}

func (g *genome[E]) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate := other.(*genome[E])
	a, b := g.island.operators.cross(g.entry, mate.entry, &g.island.rng.Rand)
	g.member, mate.member = member[E]{entry: a}, member[E]{entry: b}
}

func (g *genome[E]) Clone() eaopt.Genome { return new(*g) }

// A source is a games.Rand as a source for math/rand, which eaopt uses.
type source struct{ games.Rand }

func (s *source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s *source) Seed(seed int64) { s.Rand = games.Seed(seed).Rand() }
