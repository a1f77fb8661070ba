//go:build !purego

// The NEON twins of the plain kernels, for lanes of one byte. They are written
// by hand, because avo generates only x86. A stretch is 128 vectors, so a
// count along it fits an unsigned lane.

#include "go_asm.h"
#include "textflag.h"

// Go's assembler has no signed comparison or multiplication of vectors, so these
// encode the instructions for sixteen byte lanes. They take registers by number,
// the result first. A comparison gives -1 where it holds, so subtracting it counts.
#define VECTOR(op, d, a, b) WORD $((op) | (b)<<16 | (a)<<5 | (d))
#define PLUS(d, a, b)       VECTOR(0x4E208400, d, a, b)
#define MINUS(d, a, b)      VECTOR(0x6E208400, d, a, b)
#define ADD_PRODUCT(d, a, b) VECTOR(0x4E209400, d, a, b)
#define GREATER(d, a, b)    VECTOR(0x4E203400, d, a, b)
#define POSITIVE(d, a)      VECTOR(0x4E208800, d, a, 0)
#define NEGATIVE(d, a)      VECTOR(0x4E20A800, d, a, 0)
#define IS_ZERO(d, a)       VECTOR(0x4E209800, d, a, 0)
#define BOTH(d, a, b)       VECTOR(0x4E201C00, d, a, b)
#define EITHER(d, a, b)     VECTOR(0x4EA01C00, d, a, b)
#define SET_WHERE(d, a, mask) VECTOR(0x6EA01C00, d, a, mask)
#define CLEAR(d)            MINUS(d, d, d)
#define COPY(d, a)          EITHER(d, a, a)

// TAKE adds to margin the weight where a is above b, and takes it off where below. It overwrites V30 and V31.
#define TAKE(margin, weight, a, b) \
	GREATER(30, a, b); \
	GREATER(31, b, a); \
	MINUS(31, 31, 30); \
	ADD_PRODUCT(margin, 31, weight)

// COUNT counts the lanes above zero in V28 and beaten, and those below in V29 and beating. It overwrites margin and V31.
#define COUNT(margin, beaten, beating) \
	POSITIVE(31, margin); \
	NEGATIVE(margin, margin); \
	MINUS(28, 28, 31); \
	MINUS(beaten, beaten, 31); \
	MINUS(29, 29, margin); \
	MINUS(beating, beating, margin)

// SUM adds up a vector's unsigned lanes. It overwrites V31.
#define SUM(vector, to) \
	VUADDLV vector.B16, V31; \
	VMOV    V31.H[0], to

// func margins8(out, columns []uint64, stride int, codes, weights []uint64)
TEXT ·margins8(SB), NOSPLIT, $0-104
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD columns_base+24(FP), R2
	MOVD stride+48(FP), R3
	LSL  $3, R3

vectors:
	MOVD R2, R4
	MOVD codes_base+56(FP), R5
	MOVD codes_len+64(FP), R6
	MOVD weights_base+80(FP), R7
	CLEAR(0); CLEAR(1); CLEAR(2); CLEAR(3)

town:
	VLD1R.P 8(R5), [V8.D2]
	VLD1R.P 8(R7), [V9.D2]
	VLD1.P  (R4)(R3), [V4.B16, V5.B16, V6.B16, V7.B16]
	TAKE(0, 9, 8, 4); TAKE(1, 9, 8, 5); TAKE(2, 9, 8, 6); TAKE(3, 9, 8, 7)
	SUBS    $1, R6
	BGT     town

	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	ADD    $64, R2
	SUBS   $8, R1
	BGT    vectors
	RET

// func tally8(margins, beaten, beating []uint64) (wins, losses int)
TEXT ·tally8(SB), NOSPLIT, $0-88
	MOVD margins_base+0(FP), R0
	MOVD margins_len+8(FP), R1
	MOVD beaten_base+24(FP), R2
	MOVD beating_base+48(FP), R3
	CLEAR(28); CLEAR(29)

vectors:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1   (R2), [V4.B16, V5.B16, V6.B16, V7.B16]
	VLD1   (R3), [V8.B16, V9.B16, V10.B16, V11.B16]
	COUNT(0, 4, 8); COUNT(1, 5, 9); COUNT(2, 6, 10); COUNT(3, 7, 11)
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(R2)
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(R3)
	SUBS   $8, R1
	BGT    vectors

	SUM(V28, R0)
	SUM(V29, R1)
	MOVD R0, wins+72(FP)
	MOVD R1, losses+80(FP)
	RET

#define SHIFT(margin, opponentsA, opponentsB) \
	TAKE(margin, 17, 16, opponentsA); \
	TAKE(margin, 19, 18, opponentsB); \
	POSITIVE(30, margin); \
	NEGATIVE(31, margin); \
	MINUS(28, 28, 30); \
	MINUS(29, 29, 31)

// func shift8(out, in, columnA, columnB *uint64, words int, codeA, weightA, codeB, weightB uint64) (net int)
TEXT ·shift8(SB), NOSPLIT, $0-80
	MOVD out+0(FP), R0
	MOVD in+8(FP), R1
	MOVD columnA+16(FP), R2
	MOVD columnB+24(FP), R3
	MOVD words+32(FP), R4
	MOVD codeA+40(FP), R5
	MOVD weightA+48(FP), R6
	MOVD codeB+56(FP), R7
	MOVD weightB+64(FP), R8
	VDUP R5, V16.D2
	VDUP R6, V17.D2
	VDUP R7, V18.D2
	VDUP R8, V19.D2
	CLEAR(28); CLEAR(29)

vectors:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16]
	VLD1.P 64(R3), [V8.B16, V9.B16, V10.B16, V11.B16]
	SHIFT(0, 4, 8); SHIFT(1, 5, 9); SHIFT(2, 6, 10); SHIFT(3, 7, 11)
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	SUBS   $8, R4
	BGT    vectors

	SUM(V28, R0)
	SUM(V29, R1)
	SUB  R1, R0
	MOVD R0, net+72(FP)
	RET

// The registers of needs8, named as in plainNeeds. The first four are a Side's fields, in their order.
#define LOW     0
#define HIGH    1
#define WEIGHT  2
#define MARK    3
#define SENT    5
#define MARGIN  6
#define FLOOR   7
#define CHOSEN  8
#define DEAREST 9
#define STAKE   10
#define RISE    11
#define MASK    12
#define DOUBT   13
#define MOST    14
#define HALF    15
#define DRIFT   16

// func needs8(needs, doubted, doubts, lead, columns []uint64, sides []Side)
TEXT ·needs8(SB), NOSPLIT, $0-144
	MOVD  needs_base+0(FP), R0
	MOVD  doubted_base+24(FP), R8
	MOVD  doubts_base+48(FP), R10
	MOVD  lead_base+72(FP), R1
	MOVD  lead_len+80(FP), R2
	MOVD  columns_base+96(FP), R3
	MOVD  sides_base+120(FP), R4
	MOVD  sides_len+128(FP), R5
	VMOVI $const_mostDoubt, V14.B16
	VMOVI $(const_mostDoubt/2), V15.B16
	VMOVI $const_doubtDrift, V16.B16

vector:
	VLD1.P 16(R1), [V6.B16]
	COPY(FLOOR, MARGIN); CLEAR(DEAREST); CLEAR(CHOSEN)
	MOVD   R4, R6
	MOVD   R5, R7

side:
	MOVD.P 8(R6), R9
	ADD    R9<<3, R3, R9
	VLD1   (R9), [V5.B16]
	VLD4R  (R6), [V0.D2, V1.D2, V2.D2, V3.D2]
	ADD    $(Side__size-8), R6
	CLEAR(STAKE); TAKE(STAKE, WEIGHT, HIGH, SENT); TAKE(STAKE, WEIGHT, SENT, LOW)
	MINUS(FLOOR, FLOOR, STAKE)

	// Where the side is needed, the rise counts from 1.
	GREATER(MASK, STAKE, MARGIN); MINUS(RISE, SENT, LOW); MINUS(RISE, RISE, MASK); BOTH(RISE, RISE, MASK)
	GREATER(MASK, RISE, DEAREST); SET_WHERE(DEAREST, RISE, MASK); SET_WHERE(CHOSEN, MARK, MASK)
	SUBS $1, R7
	BGT  side

	VLD1 (R8), [V12.B16]
	VLD1 (R10), [V13.B16]
	MINUS(DOUBT, DOUBT, MASK); PLUS(DOUBT, DOUBT, DRIFT)
	POSITIVE(MASK, DOUBT); BOTH(DOUBT, DOUBT, MASK); GREATER(MASK, DOUBT, MOST); SET_WHERE(DOUBT, MOST, MASK)
	POSITIVE(MASK, MARGIN); BOTH(CHOSEN, CHOSEN, MASK); BOTH(FLOOR, FLOOR, MASK)
	GREATER(MASK, DOUBT, HALF); BOTH(FLOOR, FLOOR, MASK)
	IS_ZERO(MASK, CHOSEN); BOTH(FLOOR, FLOOR, MASK)
	NEGATIVE(MASK, FLOOR); BOTH(FLOOR, FLOOR, MASK)
	VST1.P [V13.B16], 16(R10)
	VST1.P [V8.B16], 16(R0)
	VST1.P [V7.B16], 16(R8)
	ADD    $16, R3
	SUBS   $2, R2
	BGT    vector
	RET

#define CELL(cell, opponents) COPY(cell, 16); TAKE(cell, 16, 17, opponents)

// func tabulate8(cells []uint64, stride int, column *uint64, weight uint64)
TEXT ·tabulate8(SB), NOSPLIT, $0-48
	MOVD   cells_base+0(FP), R0
	MOVD   cells_len+8(FP), R1
	MOVD   stride+24(FP), R2
	MOVD   column+32(FP), R3
	MOVD   weight+40(FP), R4
	VDUP   R4, V16.D2
	VMOVI  $1, V17.B16 // the code
	VMOVI  $1, V18.B16
	VLD1.P 64(R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1   (R3), [V4.B16, V5.B16, V6.B16, V7.B16]

code:
	CELL(8, 0); CELL(9, 1); CELL(10, 2); CELL(11, 3); CELL(12, 4); CELL(13, 5); CELL(14, 6); CELL(15, 7)
	ADD  $64, R0, R3
	VST1 [V8.B16, V9.B16, V10.B16, V11.B16], (R0)
	VST1 [V12.B16, V13.B16, V14.B16, V15.B16], (R3)
	PLUS(17, 17, 18)
	ADD  R2<<3, R0
	SUBS R2, R1
	BGT  code
	RET

// A block's margins are in V0 to V7, its counts of beaten in V8 to V15, and of beating in V16 to V23.
// func lookUp8(records []Record, picks *uint16, towns int, cells *uint64, total uint64, counts *uint64)
TEXT ·lookUp8(SB), NOSPLIT, $0-64
	MOVD records_base+0(FP), R0
	MOVD records_len+8(FP), R1
	MOVD picks+24(FP), R2
	MOVD cells+40(FP), R3
	MOVD total+48(FP), R4
	VDUP R4, V31.D2
	CLEAR(30); MINUS(30, 30, 31)
	CLEAR(8); CLEAR(9); CLEAR(10); CLEAR(11); CLEAR(12); CLEAR(13); CLEAR(14); CLEAR(15)
	CLEAR(16); CLEAR(17); CLEAR(18); CLEAR(19); CLEAR(20); CLEAR(21); CLEAR(22); CLEAR(23)

entry:
	MOVD towns+32(FP), R5
	COPY(0, 30); COPY(1, 30); COPY(2, 30); COPY(3, 30); COPY(4, 30); COPY(5, 30); COPY(6, 30); COPY(7, 30)

town:
	MOVHU.P 2(R2), R6
	ADD     R6<<3, R3, R6
	VLD1.P  64(R6), [V24.B16, V25.B16, V26.B16, V27.B16]
	PLUS(0, 0, 24); PLUS(1, 1, 25); PLUS(2, 2, 26); PLUS(3, 3, 27)
	VLD1    (R6), [V24.B16, V25.B16, V26.B16, V27.B16]
	PLUS(4, 4, 24); PLUS(5, 5, 25); PLUS(6, 6, 26); PLUS(7, 7, 27)
	SUBS    $1, R5
	BGT     town

	CLEAR(28); CLEAR(29)
	COUNT(0, 8, 16); COUNT(1, 9, 17); COUNT(2, 10, 18); COUNT(3, 11, 19)
	COUNT(4, 12, 20); COUNT(5, 13, 21); COUNT(6, 14, 22); COUNT(7, 15, 23)
	SUM(V28, R6)
	SUM(V29, R7)
	LDPW   (R0), (R8, R9)
	ADDW   R6, R8
	ADDW   R7, R9
	STPW.P (R8, R9), 8(R0)
	SUBS   $1, R1
	BGT    entry

	MOVD   counts+56(FP), R0
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(R0)
	VST1.P [V12.B16, V13.B16, V14.B16, V15.B16], 64(R0)
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], 64(R0)
	VST1   [V20.B16, V21.B16, V22.B16, V23.B16], (R0)
	RET
