// The whole games of this folder, by hand.
//   cc -O3 -march=native games.c -o games && ./games warbands 1000000
// Prints millions of trials a second, then the answer.
#include <stdlib.h>

#include "../baseline.h"

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int d6(void) { return below(6) + 1; }
static inline int at_least(int dice, int need) {
  int many = 0;
  while (dice-- > 0) many += d6() >= need;
  return many;
}

enum { SHIELD = 1, CHARGE = 2, FEARLESS = 4, PIERCING = 8 };
typedef struct { int move, range, attacks, hit, damage, save, wounds, nerve, keywords; } Profile;
static const Profile SPEARMEN = {2, 1, 4, 4, 1, 5, 6, 7, SHIELD}, ARCHERS = {2, 6, 3, 4, 1, 6, 4, 6, 0},
                     KNIGHTS = {4, 1, 3, 3, 2, 3, 5, 9, CHARGE | SHIELD}, OGRES = {3, 1, 4, 4, 2, 5, 8, 8, FEARLESS},
                     CROSSBOWS = {2, 5, 2, 3, 2, 5, 4, 7, PIERCING};
typedef struct { const Profile *is; int left, at, shaken; } Unit;
typedef struct { Unit units[6]; int size; } Band;

static Band muster(const Profile *const *list, int place) {
  Band band = {.size = 6};
  for (int i = 0; i < 6; i++) band.units[i] = (Unit){list[i], list[i]->wounds, place, 0};
  return band;
}
static inline int save_of(const Profile *target, const Profile *attacker) {
  return min(7, target->save + !!(attacker->keywords & PIERCING) - (target->keywords & SHIELD && attacker->range > 1));
}
static void turn(Band *ours, Band *theirs) {
  for (int i = 0; i < ours->size && theirs->size > 0; i++) {
    Unit *unit = &ours->units[i], *nearest = theirs->units, *target = 0;
    const Profile *is = unit->is;
    for (Unit *foe = nearest + 1; foe < theirs->units + theirs->size; foe++)
      if (abs(unit->at - foe->at) < abs(unit->at - nearest->at)) nearest = foe;
    int step = min(is->move, max(0, abs(unit->at - nearest->at) - is->range));
    unit->at += nearest->at > unit->at ? step : -step;
    double best = -1;
    for (Unit *foe = theirs->units; foe < theirs->units + theirs->size; foe++) {
      if (abs(unit->at - foe->at) > is->range) continue;
      double share = is->attacks * (7 - is->hit) * (save_of(foe->is, is) - 1) * is->damage / (36.0 * foe->left);
      double score = (share < 1 ? share : 1) + foe->is->attacks * 0.1;
      if (score > best + 1e-9) best = score, target = foe;
    }
    if (!target) continue;
    int hits = at_least(is->attacks + 2 * (step > 0 && is->keywords & CHARGE) - unit->shaken, is->hit);
    int wounds = (hits - at_least(hits, save_of(target->is, is))) * is->damage;
    target->left -= wounds;
    if (wounds > 0 && 2 * target->left <= target->is->wounds && !(target->is->keywords & FEARLESS))
      target->shaken = d6() + d6() > target->is->nerve;
    if (target->left <= 0)
      for (theirs->size--; target < theirs->units + theirs->size; target++) target[0] = target[1];
  }
}
static int warbands(void) {
  static const Profile *const RED[] = {&SPEARMEN, &SPEARMEN, &ARCHERS, &ARCHERS, &KNIGHTS, &OGRES};
  static const Profile *const BLUE[] = {&SPEARMEN, &CROSSBOWS, &CROSSBOWS, &KNIGHTS, &KNIGHTS, &ARCHERS};
  Band red = muster(RED, 0), blue = muster(BLUE, 12);
  int red_first = below(2), lead = 0;
  for (int round = 0; round < 6; round++) {
    if (red_first) turn(&red, &blue);
    turn(&blue, &red);
    if (!red_first) turn(&red, &blue);
  }
  for (int i = 0; i < red.size; i++) lead += red.units[i].left * 120 / red.units[i].is->wounds;
  for (int i = 0; i < blue.size; i++) lead -= blue.units[i].left * 120 / blue.units[i].is->wounds;
  return lead > 0;
}

typedef struct { int hull, armour, left, battery, hands, fires; } Ship;
typedef struct { Ship ships[6]; int size; } Fleet;
#define SHIP(guns, hull, armour, crew) {hull, armour, hull, guns, crew, 0}
#define FRIGATE SHIP(4, 10, 3, 6)
#define THIRD_RATE SHIP(7, 18, 4, 9)

static inline int fighting(const Ship *ship) { return ship->left > 0 && ship->hands > 0; }
static inline int weight(const Ship *ship) { return (ship->battery * ship->left + ship->hull - 1) / ship->hull; }
static void broadsides(const Fleet *firing, Fleet *targets, int range) {
  for (int i = 0; i < firing->size; i++) {
    Ship *target = targets->ships;
    int top = -1, bottom = 1, sixes = 0;
    for (Ship *ship = target; ship < targets->ships + targets->size; ship++) {
      int threat = fighting(ship) ? weight(ship) : 0, left = max(1, ship->left);
      if (threat * bottom > top * left) top = threat, bottom = left, target = ship;
    }
    for (int dice = weight(&firing->ships[i]); dice > 0; dice--) {
      int face = d6();
      target->left -= face >= target->armour + (range > 2), sixes += face == 6;
    }
    if (sixes < 2) continue;
    int roll = d6() + d6();
    if (roll <= 3 && target->fires > 0) target->left = 0;
    else if (roll >= 4 && roll <= 6) target->fires++;
    else if (roll >= 7 && roll <= 9) target->battery = max(1, target->battery - 1);
    else target->hands -= below(3) + 1;
  }
}
static void aftermath(Fleet *fleet) {
  int kept = 0;
  for (Ship *ship = fleet->ships; ship < fleet->ships + fleet->size; ship++) {
    ship->left -= ship->fires;
    for (int fires = ship->fires; fires > 0; fires--) ship->fires -= 2 * d6() <= ship->hands;
    if (3 * ship->left < ship->hull && d6() + d6() > ship->hands) ship->hands = 0;
    if (fighting(ship)) fleet->ships[kept++] = *ship;
  }
  fleet->size = kept;
}
static int squadrons(void) {
  Fleet british = {{SHIP(10, 26, 5, 12), THIRD_RATE, THIRD_RATE, FRIGATE, FRIGATE}, 5};
  Fleet french = {{THIRD_RATE, THIRD_RATE, THIRD_RATE, THIRD_RATE, FRIGATE, SHIP(2, 6, 2, 4)}, 6};
  for (int turns = 0; british.size > 0 && french.size > 0 && turns < 12; turns++) {
    Fleet before = french;
    broadsides(&british, &french, max(1, 5 - turns));
    broadsides(&before, &british, max(1, 5 - turns));
    aftermath(&british), aftermath(&french);
  }
  return british.size > french.size;
}

enum { AE, AL, EX, DR, DL, DE, CORPS = 13 };
static const char COMBAT[6][4] = {{AE, AL, AL, EX}, {AL, AL, EX, DR}, {AL, EX, DR, DR},
                                  {EX, DR, DR, DL}, {DR, DR, DL, DL}, {DR, DL, DL, DE}};
typedef struct { int side, sector, steps; } Corps;

static inline int strength(const Corps *map, int side, int sector) {
  int total = 0;
  for (int i = 0; i < CORPS; i++) total += map[i].side == side && map[i].sector == sector ? map[i].steps : 0;
  return total;
}
static void lose(Corps *map, int side, int sector, int steps) {
  while (steps-- > 0) {
    int most = 0, at = -1;
    for (int i = 0; i < CORPS; i++)
      if (map[i].side == side && map[i].sector == sector && map[i].steps > most) most = map[i].steps, at = i;
    if (at >= 0) map[at].steps--;
  }
}
static int front(void) {
  Corps map[CORPS] = {{0, 1, 4}, {0, 2, 4}, {0, 3, 4}, {0, 4, 4}, {0, 5, 4}, {0, 2, 3}, {0, 4, 3},
                      {1, 1, 5}, {1, 2, 5}, {1, 3, 5}, {1, 4, 5}, {1, 5, 5}, {1, 3, 4}};
  int line[6] = {0}, deck[] = {14, 12, 8, 4}, cards = 38, balance = 0;
  for (int round = 0; round < 3; round++) {
    int cup[CORPS];
    for (int i = 0; i < CORPS; i++) cup[i] = i;
    for (int chits = CORPS; chits > CORPS - 8; chits--) {
      int place = below(chits), sector = 0, top = -1, bottom = 1, card = 0;
      Corps *unit = &map[cup[place]];
      cup[place] = cup[chits - 1];
      if (unit->steps == 0) continue;
      for (int s = max(1, unit->sector - 1); s <= min(5, unit->sector + 1); s++) {
        int ours = strength(map, unit->side, s) + unit->steps * (s != unit->sector), theirs = 1 + strength(map, !unit->side, s);
        if (ours * bottom > top * theirs) top = ours, bottom = theirs, sector = s;
      }
      unit->sector = sector;
      for (int x = below(cards--); (x -= deck[card]) >= 0;) card++;
      deck[card]--;
      int attack = top + card, defence = bottom - 1;
      if (2 * attack < defence) continue;
      int result = defence == 0 ? DR : COMBAT[d6() - 1][min(3, attack / defence)];
      if (result <= EX) lose(map, unit->side, sector, 1 + (result == AE));
      if (result == EX || result >= DL) lose(map, !unit->side, sector, 1 + (result == DE));
      if (result >= DR) line[sector] += unit->side ? -1 : 1;
    }
  }
  for (int s = 1; s <= 5; s++) balance += (line[s] > 0) - (line[s] < 0);
  return balance > 0;
}

// No shots or damage stands for the walker's dice.
typedef struct { int models, shots, skill, strength, tough, armour, ap, damage, points, leadership, sustained; } Sheet;
static const Sheet MARINES = {5, 2, 3, 4, 4, 3, 0, 1, 90, 7, 0}, GUARD = {10, 1, 4, 3, 3, 5, 0, 1, 60, 6, 0},
                   WALKER = {1, 0, 3, 8, 7, 3, 2, 0, 140, 9, 0}, ORKS = {10, 2, 5, 4, 5, 6, 0, 1, 85, 6, 0},
                   BIKES = {3, 3, 4, 5, 5, 4, 1, 2, 105, 7, 1};
typedef struct { const Sheet *is; int alive, hurt, broken; } Squad;
typedef struct { Squad squads[4]; int size; } Platoon;

static inline int wound_on(int s, int t) { return s >= 2 * t ? 2 : s > t ? 3 : s == t ? 4 : 2 * s <= t ? 6 : 5; }
static void phase(const Platoon *us, Platoon *them) {
  for (const Squad *a = us->squads; a < us->squads + us->size && them->size > 0; a++) {
    if (a->broken) continue;
    const Sheet *is = a->is;
    Squad *b = 0;
    int best = -1, shots = a->alive * is->shots, hits = 0;
    for (Squad *foe = them->squads; foe < them->squads + them->size; foe++) {
      const Sheet *its = foe->is;
      int value = (7 - wound_on(is->strength, its->tough)) * min(6, its->armour + is->ap - 1) * its->points * 30 / its->models;
      if (value > best) best = value, b = foe;
    }
    for (shots = is == &WALKER ? d6() + b->alive / 5 : shots; shots > 0; shots--) {
      int face = d6();
      hits += (face >= is->skill) + (face == 6) * is->sustained;
    }
    int wounds = at_least(hits, wound_on(is->strength, b->is->tough));
    for (int failed = wounds - at_least(wounds, b->is->armour + is->ap); failed > 0; failed--)
      if ((b->hurt += is->damage ? is->damage : (int)below(3) + 1) >= (b->is == &WALKER ? 8 : 1)) b->alive--, b->hurt = 0;
    if (b->alive > 0 && 2 * b->alive <= b->is->models) b->broken = d6() + d6() > b->is->leadership;
    if (b->alive <= 0)
      for (them->size--; b < them->squads + them->size; b++) b[0] = b[1];
  }
}
static int platoons(void) {
  Platoon sides[2] = {{{{&MARINES, 5}, {&MARINES, 5}, {&GUARD, 10}, {&WALKER, 1}}, 4},
                      {{{&ORKS, 10}, {&ORKS, 10}, {&BIKES, 3}, {&BIKES, 3}}, 4}};
  int lead = 0;
  for (int round = 0; round < 5; round++) {
    phase(&sides[0], &sides[1]);
    phase(&sides[1], &sides[0]);
    for (int side = 0; side < 2; side++)
      for (Squad *s = sides[side].squads; s < sides[side].squads + sides[side].size; s++)
        if (s->broken && d6() >= 4) s->broken = 0;
  }
  for (int side = 0; side < 2; side++)
    for (Squad *s = sides[side].squads; s < sides[side].squads + sides[side].size; s++)
      lead += (side ? -30 : 30) * s->is->points * s->alive / s->is->models;
  return lead > 0;
}

typedef struct { int x, y, hp, range; } Figure;
typedef struct { Figure figures[3]; int size; } Gang;

static inline int dist(int x, int y, const Figure *to) { return max(abs(x - to->x), abs(y - to->y)); }
static void act(Gang *ours, Gang *foes) {
  for (Figure *me = ours->figures; me < ours->figures + ours->size && foes->size > 0; me++) {
    Figure *aim = foes->figures, *end = aim + foes->size, from = *me;
    for (Figure *foe = aim + 1; foe < end; foe++)
      if (10 * dist(me->x, me->y, foe) + foe->hp < 10 * dist(me->x, me->y, aim) + aim->hp) aim = foe;
    if (dist(me->x, me->y, aim) > me->range)
      for (int x = from.x - 1, best = 99; x <= from.x + 1; x++)
        for (int y = from.y - 1; y <= from.y + 1; y++) {
          int barred = (x == 3 && (y == 3 || y == 4)) || (x == 5 && y == 5) || (x == 6 && y == 2);
          for (Figure *foe = foes->figures; foe < end; foe++) barred |= foe->x == x && foe->y == y;
          if (!barred && dist(x, y, aim) < best) best = dist(x, y, aim), me->x = x, me->y = y;
        }
    if (dist(me->x, me->y, aim) <= me->range && below(10) >= 4 && (aim->hp -= below(3) + 1) <= 0)
      for (foes->size--; aim < end - 1; aim++) aim[0] = aim[1];
  }
}
static int alleys(void) {
  Gang red = {{{1, 1, 4, 1}, {1, 2, 4, 2}, {1, 3, 4, 3}}, 3}, blue = {{{8, 4, 5, 2}, {8, 5, 5, 2}, {8, 6, 5, 2}}, 3};
  for (int round = 0; round < 8; round++) act(&red, &blue), act(&blue, &red);
  return red.size > blue.size;
}

static int brawl(void) {
  static const Profile *const ALL[] = {&KNIGHTS, &ARCHERS, &SPEARMEN, &OGRES, &CROSSBOWS, &SPEARMEN};
  int hp[6], standing[2] = {3, 3};
  for (int i = 0; i < 6; i++) hp[i] = ALL[i]->wounds;
  while (standing[0] > 0 && standing[1] > 0) {
    int order[6];
    for (int i = 0; i < 6; i++) order[i] = below(20) + 1 + ALL[i]->move;
    for (int acted = 0; acted < 6; acted++) {
      int me = 0, t = -1;
      for (int i = 1; i < 6; i++) me = order[i] > order[me] ? i : me;
      order[me] = 0;
      if (hp[me] <= 0) continue;
      for (int i = me < 3 ? 3 : 0, end = i + 3; i < end; i++)
        if (hp[i] > 0 && (t < 0 || ALL[i]->attacks * ALL[i]->damage * hp[t] > ALL[t]->attacks * ALL[t]->damage * hp[i])) t = i;
      if (t < 0) continue;
      int hits = at_least(ALL[me]->attacks, ALL[me]->hit);
      if ((hp[t] -= (hits - at_least(hits, ALL[t]->save)) * ALL[me]->damage) <= 0) standing[t / 3]--;
    }
  }
  return standing[0] > 0;
}

#define GAME(name) if (!strcmp(argv[1], #name)) for (long i = 0; i < trials; i++) wins += name()

typedef struct { int section, orders; } Card;
typedef struct { const Profile *is; int left, section; } Troop;
typedef struct { Troop troops[6]; int size; } Line;

static Line line(const Profile *const *list) {
  Line line = {.size = 6};
  for (int i = 0; i < 6; i++) line.troops[i] = (Troop){list[i], list[i]->wounds, 1 + (i + 1) % 3};
  return line;
}
static void order(Card card, const Line *us, Line *them) {
  for (int i = 0, sent = 0; i < us->size && sent < card.orders && them->size > 0; i++) {
    const Troop *troop = &us->troops[i];
    if (card.section && card.section != troop->section) continue;
    Troop *target = them->troops;
    int top = -1, bottom = 1;
    for (Troop *foe = target; foe < them->troops + them->size; foe++) {
      int worth = troop->is->attacks * troop->is->damage * (foe->is->save - 1) + 3 * foe->left * (foe->section == troop->section);
      if (worth * bottom > top * foe->left) top = worth, bottom = foe->left, target = foe;
    }
    int hits = at_least(troop->is->attacks + (card.orders == 1), troop->is->hit);
    target->left -= (hits - at_least(hits, target->is->save)) * troop->is->damage, sent++;
    if (target->left <= 0)
      for (them->size--; target < them->troops + them->size; target++) target[0] = target[1];
  }
}
static int cards(void) {
  static const Profile *const RED[] = {&SPEARMEN, &SPEARMEN, &ARCHERS, &ARCHERS, &KNIGHTS, &OGRES};
  static const Profile *const BLUE[] = {&SPEARMEN, &CROSSBOWS, &CROSSBOWS, &KNIGHTS, &KNIGHTS, &ARCHERS};
  Line lines[] = {line(RED), line(BLUE)};
  Card deck[20];
  for (int i = 0; i < 20; i++) deck[i] = i % 10 == 9 ? (Card){0, 2} : (Card){1 + i % 10 / 3, 1 + i % 10 % 3};
  for (int turn = 0, left = 20; turn < 18; turn++) {
    int place = below(left);
    Card card = deck[place];
    deck[place] = deck[--left];
    order(card, &lines[turn % 2], &lines[1 - turn % 2]);
  }
  return lines[0].size > lines[1].size;
}

typedef struct { const Profile *is; int hp, x, pinned, ammo; } Gunner;
typedef struct { Gunner gunners[5]; int size; } Patrol;

static Patrol patrol(const Profile *const *list, int x) {
  Patrol patrol = {.size = 5};
  for (int i = 0; i < 5; i++) patrol.gunners[i] = (Gunner){list[i], list[i]->wounds, x, 0, 3};
  return patrol;
}
static void activate(Patrol *us, Patrol *them) {
  for (Gunner *me = us->gunners; me < us->gunners + us->size && them->size > 0; me++) {
    if (me->pinned) {
      me->pinned = d6() + d6() > me->is->nerve;
      continue;
    }
    Gunner *target = them->gunners;
    int top = -1, bottom = 1;
    for (Gunner *foe = target; foe < them->gunners + them->size; foe++) {
      int far = max(1, abs(me->x - foe->x)) << foe->pinned, threat = foe->is->attacks * foe->hp + far;
      if (threat * bottom > top * far * foe->hp) top = threat, bottom = far * foe->hp, target = foe;
    }
    if (abs(me->x - target->x) > me->is->range + 2) me->x += target->x > me->x ? me->is->move : -me->is->move;
    else if (me->ammo == 0) me->ammo = 3;
    else {
      int hits = at_least(me->is->attacks, me->is->hit);
      target->hp -= (hits - at_least(hits, target->is->save)) * me->is->damage;
      target->pinned |= hits >= 2, me->ammo--;
      if (target->hp <= 0)
        for (them->size--; target < them->gunners + them->size; target++) target[0] = target[1];
    }
  }
}
static int patrols(void) {
  static const Profile *const RED[] = {&SPEARMEN, &SPEARMEN, &ARCHERS, &ARCHERS, &KNIGHTS};
  static const Profile *const BLUE[] = {&OGRES, &CROSSBOWS, &CROSSBOWS, &KNIGHTS, &KNIGHTS};
  Patrol red = patrol(RED, 0), blue = patrol(BLUE, 12);
  for (int turns = 0; red.size > 0 && blue.size > 0 && turns < 10; turns++) activate(&red, &blue), activate(&blue, &red);
  return red.size > blue.size;
}

typedef struct { int hp, full, skill, x, ammo, down; } Trooper;
#define TROOPER(hp, skill, x) {hp, hp, skill, x, 6, 0}

// In thirtieths.
static inline int to_hit(const Trooper *a, const Trooper *b) { return max(3, 3 * a->skill - abs(a->x - b->x) - 6 * b->down); }
static void round_of(Trooper *us, Trooper *them) {
  for (Trooper *a = us; a < us + 5; a++) {
    if (a->hp <= 0) continue;
    Trooper *target = 0;
    double best = -1;
    for (Trooper *b = them; b < them + 5; b++) {
      if (b->hp <= 0) continue;
      double score = to_hit(a, b) * b->skill / (30.0 * b->hp) + (1 - (double)b->hp / b->full) / 4;
      if (score > best + 1e-9) best = score, target = b;
    }
    if (!target) continue;
    if (a->ammo == 0) a->ammo = 6;
    else if (abs(a->x - target->x) > 9) a->x += target->x > a->x ? 3 : -3;
    else
      for (int shot = 0; shot < 2; shot++, a->ammo--) {
        if (below(30) >= to_hit(a, target)) continue;
        target->hp -= below(3) + 1;
        target->down = 2 * target->hp < target->full && d6() < 4;
      }
  }
}
static int troopers(void) {
  Trooper red[] = {TROOPER(5, 6, 0), TROOPER(4, 7, 1), TROOPER(6, 5, 2), TROOPER(4, 8, 0), TROOPER(5, 6, 1)};
  Trooper blue[] = {TROOPER(5, 6, 14), TROOPER(7, 5, 15), TROOPER(4, 7, 14), TROOPER(4, 7, 16), TROOPER(5, 6, 13)};
  int lead = 0;
  for (int round = 0; round < 8; round++) round_of(red, blue), round_of(blue, red);
  for (int i = 0; i < 5; i++) lead += (red[i].hp > 0) - (blue[i].hp > 0);
  return lead > 0;
}

typedef struct { const Profile *is; int left, tired; } Company;
typedef struct { Company companies[6]; int size; } Host;
#define COMPANY(is) {&is, is.wounds, 0}

static inline void blow(const Company *a, Company *b) {
  int hits = at_least(max(1, a->is->attacks - a->tired), a->is->hit);
  b->left -= (hits - at_least(hits, b->is->save)) * a->is->damage;
}
static inline void disband(Host *host, Company *gone) {
  for (host->size--; gone < host->companies + host->size; gone++) gone[0] = gone[1];
}
static void sally(Host *us, Host *them) {
  if (us->size == 0 || them->size == 0) return;
  Company *a = us->companies, *target = 0;
  for (Company *other = a + 1; other < us->companies + us->size; other++)
    if (other->tired < a->tired) a = other;
  double best = -1;
  for (Company *foe = them->companies; foe < them->companies + them->size; foe++) {
    double score = a->is->attacks * (7 - a->is->hit) * (foe->is->save - 1) * a->is->damage / (36.0 * foe->left);
    if (score > best + 1e-9) best = score, target = foe;
  }
  blow(a, target);
  if (target->left > 0 && a->is->range == 1) blow(target, a);
  a->tired++;
  if (a->left <= 0) disband(us, a);
  if (target->left <= 0) disband(them, target);
}
static int chits(void) {
  Host red = {{COMPANY(SPEARMEN), COMPANY(SPEARMEN), COMPANY(ARCHERS), COMPANY(ARCHERS), COMPANY(KNIGHTS), COMPANY(OGRES)}, 6};
  Host blue = {{COMPANY(SPEARMEN), COMPANY(CROSSBOWS), COMPANY(CROSSBOWS), COMPANY(KNIGHTS), COMPANY(KNIGHTS), COMPANY(ARCHERS)}, 6};
  for (int round = 0; round < 3; round++) {
    for (int reds = 4, all = 8; all > 1; all--)
      if (below(all) < reds) reds--, sally(&red, &blue);
      else sally(&blue, &red);
    for (int i = 0; i < red.size; i++) red.companies[i].tired = max(0, red.companies[i].tired - 1);
    for (int i = 0; i < blue.size; i++) blue.companies[i].tired = max(0, blue.companies[i].tired - 1);
  }
  int lead = 0;
  for (int i = 0; i < red.size; i++) lead += red.companies[i].left;
  for (int i = 0; i < blue.size; i++) lead -= blue.companies[i].left;
  return lead > 0;
}

int main(int argc, char **argv) {
  if (argc != 3) return fprintf(stderr, "usage: games GAME TRIALS\n"), 2;
  long trials = atol(argv[2]), wins = 0;
  clock_t start = clock();
  GAME(warbands);
  GAME(squadrons);
  GAME(front);
  GAME(platoons);
  GAME(alleys);
  GAME(brawl);
  GAME(cards);
  GAME(patrols);
  GAME(troopers);
  GAME(chits);
  printf("%.3f %.4f\n", trials / 1e6 / ((double)(clock() - start) / CLOCKS_PER_SEC), (double)wins / trials);
}
