"""How likely something must be for the referee to act on it. Each value is a probability."""

# Requests: commands, corrections and questions. A command's own is in its `Policy`.
CHEAP_REQUEST = 0.5
"""For one that is easily put right, and that a table must always be able to get through."""
REQUEST = 0.6
COSTLY_REQUEST = 0.75
EVERYDAY_WORD = 0.85
"""For a request that is also a common word, such as "help"."""
DRASTIC_REQUEST = 0.9
"""Below this, even the grammar's own wording of a drastic command is confirmed."""
OVERHEARD_REQUEST = 0.75
"""For a loose wording that was not addressed to the referee."""
OVERHEARD_IN_A_LULL = 0.95
"""The same with no play going on, when hardly any of a room's talk is for the referee."""
MOVE_IN_A_LULL = 0.85
"""For a spoken call or answer to count in full, with no play going on."""
LIKELY_GUESS = 0.35
"""Somebody who spoke to the referee is asked whether they meant this."""
FIRM_STANCE = 0.65
"""That a request was asserted, rather than denied, asked about, reported or put off."""
FIRM_ENOUGH_TO_OBEY = 0.85
"""Below this, even a harmless request is confirmed."""
REPLY = 0.6
CLOSE_RUNNER_UP = 0.4
"""Two squares or people are rivals if the second is this likely beside the first."""

# Reading the words.
SURE_PHRASE = 0.7
"""The recogniser's phrase of the grammar stands, whatever its free transcripts say."""
TRANSCRIPT_WORTH_READING = 0.06
CLEAR_CLAUSE = 0.8
"""Each half of a sentence, for it to be two commands."""
LIKELY_ROLE, POSSIBLE_ROLE = 0.5, 0.15
"""That a word names the square or the person that a sentence is about."""

# How far each kind of evidence about the words is believed. These multiply a probability.
TRANSCRIPT, ONE_WORD_TRANSCRIPT = 0.9, 0.3
"""Speech that was written down freely. A word by itself is often the tail of something else."""
FORCED_PHRASE = 0.2
"""The grammar finds "hit, um, D3" in "that's a hit on D3", though the transcript is right."""
MISHEARD_LETTER = 0.01
TYPING_SLIP = 0.5
OFF_BOARD_PRIOR = 0.01
"""People seldom call off the board, so "G4" on a 5x5 board was probably "D4"."""
STRANGE_SHIP_PRIOR = 0.05
"""Nor do they often name a ship that is not in the game, but for the famous line."""
WHOLE_RUN_PRIOR = 100.0
"""A soundcheck has asked for one letter a column, so "um, B C D E" was probably five letters."""
MOVE_AGAINST_READER = 0.15
"""A move in the grammar's words, which the reader takes for talk."""
MOVE_NOT_DUE = 5.0
"""The network allows for what is due, and so does the tracker. This takes out the first."""
IDIOM_NOT_DUE = 0.02
"""Whoever changes an answer says "hit" or "miss", and not "nothing" or "nope"."""
DOUBT_IN_A_LULL = 5
"""As a power, for a spoken move that is not clear."""
CALL_AMONG_SQUARES, CALL_WITHOUT_SQUARE = 0.85, 0.5
IDLE_CORRECTION = 0.15
"""Nobody corrects a shot to what it already is, so "that was(n't) a hit" goes by the record."""
NAMED_CORRECTION = 0.03
"""People mostly correct their own calls, and "no, I said" sounds like "Ana said" or "Noah said"."""
ILL_FITTING_CORRECTION = 0.6
"""One that may as well be about another shot, or be the next call."""

# First aid.
ALARM = 0.5
POSSIBLE_ALARM = 0.15
"""The share of transcripts that must hold an alarm for the table to be asked."""
WORRY, WORRY_ABOUT_NOBODY = 0.65, 0.95
GOOD_NEWS = 0.7
"""Misheard, it could stop the compressions."""
EMERGENCY_NUMBER = 0.99
"""Below this it is read back for a yes."""

# Moves.
THINKING_ALOUD = 0.7
"""That a square was only wondered about. It then draws no warning and no question."""
CLEAR_MOVE = 0.9
"""For a move to open a game, end set-up, or show that the table plays on."""
EARLY_ANSWER = 0.95
"""For an answer to be read back before its speaker has surely finished."""
LONE_LETTER = 0.2
"""For it to be joined with a row that follows."""
LETTERS_READ_OUT = 0.3
"""For a soundcheck, which has asked for them, to take letters."""
WHOLE_SALVO = 0.6
POSSIBLE_REPEAT, SURE_REPEAT = 0.15, 0.7
"""A needless warning costs a second, and a missed one the turn."""
OFF_BOARD = 0.8
CALL_TO_ANSWER, SQUARE_TO_ANSWER = 0.75, 0.85
"""That it was a call, and of this square. An answer cannot be unheard, so below these it asks."""
RIVAL_SQUARE = 0.1
"""For a second square to be offered in that question."""

# The record.
INFERRED_SQUARE, INFERRED_SHIP, INFERRED_RESULT = 0.6, 0.7, 0.97
"""To write down what nobody was heard to say."""
SURE_CORRECTION = 0.9
"""For a spoken correction's square to be final, and to teach how its letter is said."""
NEARLY_AS_LIKELY = 0.02
"""Beside the likeliest hearing, for the game or a sealed fleet to choose a square unasked."""
SHOT_WORTH_ASKING_ABOUT = 0.7
ANNOUNCED_CORRECTION = 0.8
"""The referee's own correction is announced only once it is unlikely to be taken back."""
ANNOUNCED_AFTER_EDIT = 0.7
"""Less will do where the table's own correction has moved other shots."""
ANSWER_WORTH_ASKING_AGAIN = 0.5
"""That it was wrong, while the admiral can still find out by firing."""
WINNER = 0.9
