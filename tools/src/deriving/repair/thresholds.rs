//! Every number that repair rests on, with its reason. Costs and margins are in nats: the negative
//! natural logarithm of a probability. None is a rate or a spelling of any one recogniser.

use super::speaker::RareCells::{self, Shunned, Welcome};
use crate::deriving::sentences::SLOTS;

// The channel, before the transcript has taught anything. These only have to let the first reading
// bend: they are replaced by what that reading shows.

/// How often an opener, row, column, mark and ending is wrong. Numbers are one short syllable.
pub const FIRST_ERROR_RATES: [f32; SLOTS] = [0.05, 0.15, 0.15, 0.02, 0.03];
/// How much likelier a number is heard as the one that sounds most like it than as another.
pub const LIKE_SOUNDS: f32 = 8.0;
/// The odds that a sentence was never said: any, a fragment, and a double.
pub const FIRST_UNSAID_ODDS: [f32; 3] = [3e-4, 1.0, 0.3];
pub const FIRST_LOSS_RATE: f32 = 0.01;
pub const FIRST_FALSE_GAP_RATE: f32 = 0.1;

// The channel's priors. Strengths are in words: so many must be seen to outweigh them.

/// For openers, marks and endings, which are heard hundreds of times each.
pub const WORD_PRIOR: f32 = 8.0;
/// From lopsided to even errors among the numbers. The likeliest is chosen.
pub const NUMBER_PRIORS: [f32; 4] = [4.0, 20.0, 100.0, 1000.0];
/// From each cell having errors of its own to none having any. The likeliest is chosen.
pub const CELL_PRIORS: [f32; 4] = [3.0, 12.0, 50.0, 1000.0];
/// A spelling is consistent, so a few sightings tell what it stands for.
pub const SPELLING_PRIOR: f32 = 4.0;
/// Up to so many mentions, a cell's name is also judged by how they are spelt.
pub const RARELY_NAMED: usize = 8;
/// So few mentions may be faults that the reading has put down to a cell that is never named. They
/// must not hold that cell's name so firmly that another cell is renamed in its place.
pub const STRAY: usize = 2;
/// A kind of word that the transcript lacks is still not impossible.
pub const RAREST_CLASS: f32 = 1e-4;
/// That one given cell is always heard as another. It is about two single faults at 5%, so one
/// stray mention is a fault, and two alike leave open which of the two cells is the misheard one.
pub const ALWAYS_MISHEARD: f32 = 2e-5;
/// That a word of the user's answer is wrong. It outweighs any one error of the recogniser, but
/// only just one that is made every time: it takes a second answer to be sure of that.
pub const SLIP: f32 = 1e-6;
/// The decoder may read an answer's cell as the recogniser's, or as any other, this easily. The
/// answer then stands among the mentions of the cell that the rest calls for, and renames all of
/// them or none.
pub const OTHER_NAME: [f32; 2] = [0.5, 0.002];
/// The same for any cell while weights are rough, since the cells' names may then still be wrong.
pub const UNSETTLED_NAME: f32 = 0.3;
/// That a sentence is lost just outside an answer, which may have been put in a little askew.
pub const LOSS_AT_ANSWER: f32 = 0.03;
/// That the sentence before a gap ends in words of one that was lost.
pub const SPLICE: f32 = 0.1;
/// A reading that has lost its place must not make losing and inventing cheap for the next.
pub const MOST_LOSS_RATE: f32 = 0.06;
pub const MOST_INVENTED: f32 = 0.003;
/// A recogniser loops on a phrase of at most so many sentences, about one of its windows.
pub const LONGEST_PHRASE: usize = 12;
/// Sentences of a phrase's copies that make a loop. Real rules repeat themselves less.
pub const LOOP_LENGTH: usize = 5;
/// That a loop goes on for one more sentence.
pub const LOOP_GOES_ON: f32 = 0.7;
/// The chance of losing a second sentence in a row, and each further one.
pub const LOSS_GOES_ON: [f32; 2] = [0.1, 0.6];
/// For each free cell, the chance that a subtree is lost whole: larger ones are lost less often.
pub const SKIP_PER_CELL: f32 = 0.67;
/// That a chain closes somewhere else than the reading expects, since it had lost its place.
pub const LOST_PLACE: f32 = 2e-4;
/// The same for each branch that it then leaves unspoken.
pub const ABANDONED_BRANCH: f32 = 0.1;

// The clock, in ticks. The shortest sentence takes five.

/// Cues in even two-second steps are up to this far off with nothing lost.
pub const LEAST_GAP: f32 = 3.0;
/// A cue that starts in mid-sentence says less, so it is used only after this many sentences.
pub const LONGEST_SPAN: usize = 3;
/// Fewer spans between cues tell no rate.
pub const FEWEST_SPANS: usize = 8;
/// A gap must also be this many times the cues' usual error.
pub const CLOCK_JITTERS: f32 = 3.0;
/// The error of a gap's length beyond that, as sentences of one kind differ a little.
pub const GAP_ERROR: f32 = 1.3;

// The speaker.

/// The share of tests that follow no pattern in their choice of cell.
pub const WHIM: f32 = 0.3;
/// Each pair of cells votes on which comes first. The votes are far from independent, so their
/// product is taken to this power.
pub const ORDER_POWER: f32 = 0.3;
/// The most say that earlier choices among the same free cells have. With more, a reading that
/// has missed a test would confirm itself.
pub const PRECEDENT: f32 = 0.3;
/// Taken off each count of that pattern, so that a sentence is hardly its own precedent.
pub const DISCOUNT: f32 = 0.8;
/// With no weights yet, the chance of a leaf after 14 tests. It grows with the square of the depth.
pub const BLIND_LEAF: f32 = 0.7;
/// That a cell is tested although one mark has all its eight. No rule does, but while weights are
/// rough, so is the count of marks.
pub const DEAD_BRANCH: f32 = 0.1;
/// The chance of testing on although the winner is certain. Never 0: a tree need not be minimal.
pub const LEAST_REDUNDANCY: f32 = 0.005;
/// The share of nodes that may defy even exact weights: those where the reading is out of place.
pub const EXACT_OUTLIERS: f32 = 1e-4;
/// A node after 12 tests that the weights find less likely than this counts as misread, and pulls
/// little. An earlier one has fewer words that could be wrong.
pub const OUTLIER: f32 = 0.03;
/// What a node below a lost test counts for, since earlier weights chose that test's mark.
pub const BELOW_LOSS: f32 = 0.3;
/// A node after at most so many tests is early.
pub const EARLY: u32 = 8;
/// Rough weights are also judged by one in so many of the later nodes.
pub const LATE_SAMPLE: usize = 7;
/// Shifts of rough weights, as shares of their range.
pub const SHIFT_SHARES: [f64; 6] = [0.06, 0.12, 0.2, 0.32, 0.5, 0.8];
/// Whole weights are shifted by each whole number up to this.
pub const MOST_SHIFT: u32 = 32;
/// For each round, the share of nodes that may defy the weights, and how large the next weights
/// may grow without good cause. The last holds for all later rounds.
pub const SCHEDULE: [(f32, f64); 6] =
    [(0.1, 0.5), (0.05, 1.0), (0.02, 2.0), (0.01, 4.0), (3e-3, 8.0), (1e-3, 16.0)];

// The search.

/// A tree that tests no cell twice has fewer than 26,000 sentences.
pub const MAX_SENTENCES: usize = 30_000;
/// For each start: its rounds with no weights, which bad ones would only mislead; whether it takes
/// the first sentence to be lost; and its view of rare cells. Starts are tried until two agree.
pub const STARTS: [(usize, bool, RareCells); 6] = [
    (1, false, Shunned),
    (2, false, Shunned),
    (3, true, Welcome),
    (3, false, Welcome),
    (2, true, Shunned),
    (3, false, Shunned),
];
/// A start that works has arrived well before so many rounds with weights.
pub const MOST_ROUNDS: usize = 8;
/// After so many, one whose weights still fail on this share of nodes is given up.
pub const HOPELESS_AFTER: (usize, f32) = (3, 0.27);
/// The work for each sentence after which one start takes no further step, and after which no
/// further start counts. Work is in hypotheses carried one step: counting those instead of seconds
/// gives every machine the same answer.
pub const WORK_OF_A_START: usize = 3_200;
pub const WORK_OF_ALL: usize = 9_000;
/// A test bears on much of the text if one in this many steps is below it.
pub const WEIGHTY_PART: usize = 10;
/// What re-estimating takes, in hypotheses carried one step.
pub const WORK_OF_ESTIMATING: usize = 100;
/// The sentences that work is allowed for. The upper end bounds the time and memory of any text.
pub const FUNDED: (usize, usize) = (1_200, 4_000);
/// How many hypotheses are kept where nothing is amiss.
pub const WIDTH: usize = 20;
/// The work for each sentence, on average, past which the beam is never widened.
pub const ALLOWANCE: usize = 130;
/// So many times as much under exact weights, where a wide beam does find the place again.
pub const EXACT_ALLOWANCE: usize = 3;
/// Rough weights that fail on a smaller share of nodes are ready to be made exact.
pub const SHARP: f32 = 0.06;
/// A hypothesis may be less likely than the best by this power of the beam's width: two faults in
/// a narrow beam, and a lost passage in a wide one.
pub const REACH: i32 = 4;
/// Steps that bridge one gap. Skipping whole subtrees keeps them few.
pub const MAX_BRIDGE: usize = 14;
/// The beam is this many times as wide at the start, and where it has stumbled.
pub const WIDENING: usize = 16;
/// At a gap it grows with the square of the length, up to so many times: with no weights, with
/// rough ones and with exact ones, which tell most about what was lost.
pub const WIDEST: [usize; 3] = [16, 48, 160];
/// A block of sentences that costs `STUMBLE` more than usual is decoded again with a wide beam.
pub const BLOCK: usize = 16;
pub const STUMBLE: f32 = 20.0;
/// Only so many of the likeliest hypotheses may have lost their place.
pub const RESUMING: usize = 3;
/// After a stumble, so many blocks on each side of it are decoded with a wide beam.
pub const AROUND_STUMBLE: usize = 2;

/// The beam sees the whole of a subtree with fewer steps.
pub const SMALLEST_SUBTREE: usize = 6;
/// A subtree is large with one in this many steps.
pub const LARGE_PART: usize = 20;
/// A change that has cost this much more so far is given up.
pub const HOPELESS: f32 = 40.0;

// Acceptance.

/// Weights up to this size are found by rounding, and larger ones by a linear program.
pub const HEAVIEST_ROUNDED: usize = 64;
/// The setter's weights are at most this. Larger ones may be so only to suit a few misread leaves,
/// so small ones near them get a reading of their own.
pub const HEAVIEST_USUAL: usize = 32;
/// Readings under exact weights, and shifts tried on them. More seldom change anything.
pub const MOST_READINGS: usize = 4;
pub const MOST_LEAPS: usize = 2;
/// A reading that gains less on the one before is the last.
pub const PROGRESS: f32 = 30.0;
/// What a node that defies the weights costs while they are rounded: a common fault.
pub const MISFIT: f32 = 3.0;
/// How far behind every rule with other numbers must be: odds of about 3,000 to 1.
pub const MARGIN: f32 = 8.0;
/// Sentences read again before and after each one that a rival sees differently.
pub const REREAD_BEFORE: usize = 4;
pub const REREAD_AFTER: usize = 10;
/// So many of the most promising rivals are read again. The rest are far behind.
pub const RIVALS_REREAD: usize = 12;
/// How often a rival that turns out ahead may take the lead.
pub const MOST_CHANGES: usize = 3;
/// The margin for the same numbers on other cells. Many games name one cell once and another never,
/// so no transcript of them is more than one fault ahead of that exchange. The odds are 55 to 1,
/// which a number that is wrong one time in 20, and evenly so, just meets.
pub const NAMES_MARGIN: f32 = 4.0;
/// An exchange that is less far behind than this is accepted with a question.
pub const DOUBT_MARGIN: f32 = 9.0;
/// Two weights this close are tried the other way round, if one cell is so often heard as the other.
pub const CLOSE_WEIGHTS: u32 = 3;
pub const OFTEN_HEARD_AS: usize = 12;
/// A number that is read as another counts as a fault if the channel finds that less likely than
/// this, and otherwise as the recogniser's way of writing it.
pub const UNUSUAL: f32 = 0.03;
/// The largest share of sentences that may have a fault. The margins were measured below it.
pub const MOST_FAULTS: f32 = 0.33;
/// How improbable a stretch's faults may be at the rate of the rest. A lost place that is soon
/// found again stays below it, and fifty sentences of another game don't.
pub const MOST_BURST: f32 = 25.0;
/// The same for faults that crowd into the closest games, or where some weights matter. Mishearing
/// is blind to the score, so there the rule differs from the weights, as "X wins a draw" does.
pub const MOST_CROWDING: f32 = 10.0;
/// Fewer faults than this may be one odd spelling, wherever they are.
pub const FEWEST_CROWDED: usize = 16;
/// The heard wins that weights may leave undecided. True weights leave only those where two
/// sentences were joined across a loss that no clock shows: one or two in an hour.
pub const MOST_UNDECIDED: usize = 5;
/// Fewer tests with no winner show nothing of how a text nests.
pub const FEWEST_CHAINS: f32 = 30.0;
/// The closest games are one in this many leaves.
pub const CLOSEST_PART: usize = 5;
/// With a larger share of faults, a wrong rule can pass every test. Two starts must then agree.
pub const MOST_FAULTS_ALONE: f32 = 0.08;
/// A gap of three sentences or more among the first so many is blamed if the search fails.
pub const LONG_GAP: i16 = 13;
pub const OPENING: usize = 8;
/// In a rule, 만일 follows the tests that name no winner. In a text that is one, however badly
/// heard, it is at least this much likelier there than elsewhere.
pub const LEAST_NESTING: f32 = 0.15;
