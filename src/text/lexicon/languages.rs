//! One table for each language other than English. A meaning that a table lacks is not read in that language.
//!
//! A phrase outside ASCII is found inside words too, so a stem is enough.

use super::english::Meaning::{self, *};

type Table = &'static [(Meaning, &'static str)];

pub(super) const ALL: &[Table] =
    &[CHINESE, JAPANESE, KOREAN, RUSSIAN, SPANISH, PORTUGUESE, FRENCH, GERMAN, INDONESIAN];

const CHINESE: Table = &[
    (Denial, "未, 不, 没, 沒, 无, 無"),
    (Intent, "待, 完成后"),
    (PurposeHeading, "目的, 目标"),
    (ProgressHeading, "进度, 进展"),
    (DiscoveriesHeading, "意外, 发现"),
    (DecisionsHeading, "决策日志, 决策记录"),
    (OutcomesHeading, "结果, 成果, 复盘"),
    (ContextHeading, "上下文, 背景"),
    (PlanOfWorkHeading, "工作计划, 里程碑"),
    (StepsHeading, "具体步骤"),
    (ValidationHeading, "验证, 验收"),
    (And, "与, 和"),
    (DecisionLabel, "决策, 决定"),
    (ObservationLabel, "观察, 发现"),
    (RationaleLabel, "理由, 原因, 依据"),
    (DateLabel, "日期 /? 作者?"),
    (EvidenceLabel, "证据"),
    (RemarkLabel, "影响"),
    (AsideLabel, "对策"),
    (Placeholder, "待, 无 $, 计划? 尚? 未完成|未开始|执行中|进行中|刚开始 $"),
    (NothingYet, "暂无|尚无 $, 暂无|尚无 … 发现|意外|决策, 待补充|待填写|待更新|待记录|持续补充"),
    (
        OrderToWrite,
        "本节|此节 … 补充|填写|更新|记录, 完成后|完成时|结束后|结束时|实施后 … 补充|填写|回填|记录|总结",
    ),
    (Unfinished, "尚未, 完成后, 预期结果, 预期成果"),
    (Happened, "已, 通过, 完成了, 实现了"),
    (Checked, "通过, 验证, 验收"),
    (VerifyLabel, "验证, 验收, 驗證, 驗收"),
    (ExpectedLabel, "预期, 期望, 預期"),
    (Folder, "目录 下?"),
    (InFolder, "在"),
    (RunningAnywhere, "运行, 跑, 执行, 验证, 執行, 驗證"),
    (Checking, "验证, 确认, 检查"),
    (WentWell, "全部? 通过, 全绿, 通過"),
    (Success, "通过, 通過, 成功"),
    (Failure, "失败, 报错"),
    (AimAtFailure, "失败"),
    (Absence, "无, 没, 空, 不, 無, 沒"),
];

const JAPANESE: Table = &[
    (Condition, "場合, あれば, たら"),
    (ProgressStandIn, "進捗 …"),
    (DiscoveriesStandIn, "驚き …, … 発見"),
    (DecisionsStandIn, "… 決定ログ, 決定記録"),
    (OutcomesStandIn, "結果, … 振り返り"),
    (ContextStandIn, "コンテキスト …"),
    (PlanOfWorkStandIn, "作業計画"),
    (StepsStandIn, "具体的 … 手順"),
    (ValidationStandIn, "検証 …"),
    (DecisionLabel, "決定 事項?, 判断"),
    (ObservationLabel, "観察, 観測, 発見"),
    (RationaleLabel, "根拠, 決定理由"),
    (DateLabel, "日付 /? 著者|担当?"),
    (EvidenceLabel, "証拠"),
    (RemarkLabel, "影響, 代替案"),
    (AsideLabel, "対応"),
    (Placeholder, "なし|無し|未定 $"),
    (NothingYet, "未着手|未記入|未記載 $, 記載なし, 特になし, まだなし, ではなし, 特記事項, まだありません"),
    (
        OrderToWrite,
        "ここに|このセクション|あれば|完了時|完了後|随時 … 記録する|追記する|記載する|記入する|更新する|書く",
    ),
    (Unfinished, "未着手, 未完了, 未実装, 未実施, 保留中, 完了時に, 完了後に, 実装後に, る予定"),
    (Happened, "した, 済み, できた, なった"),
    (Checked, "検証, 確認, 合格"),
    (VerifyLabel, "検証"),
    (ExpectedLabel, "期待"),
    (RunningAnywhere, "実行, 確認"),
    (Checking, "確認"),
    (Failure, "失敗"),
    (AimAtFailure, "失敗"),
    (Absence, "なし, ない"),
];

const KOREAN: Table = &[
    (PurposeStandIn, "목적 …"),
    (ProgressStandIn, "진행 상황"),
    (DiscoveriesStandIn, "… 발견"),
    (DecisionsStandIn, "결정 로그|기록"),
    (OutcomesStandIn, "결과, … 회고"),
    (ContextStandIn, "배경 …"),
    (PlanOfWorkStandIn, "작업 계획"),
    (ValidationStandIn, "검증 …"),
    (DecisionLabel, "결정"),
    (ObservationLabel, "관찰, 발견"),
    (RationaleLabel, "이유, 근거"),
    (DateLabel, "날짜 /? 작성자?"),
    (EvidenceLabel, "증거"),
    (RemarkLabel, "영향"),
    (Placeholder, "없음|미정|미착수 $"),
    (NothingYet, "아직|해당|특이사항 없, 작성|기록 예정"),
    (OrderToWrite, "여기에|섹션|완료 … 작성|기록|정리|업데이트"),
    (Unfinished, "시작하지 않, 구현 전, 완료 후, 할 예정, 아직"),
    (Happened, "했, 됐, 되었, 완료됨"),
    (Checked, "통과, 검증"),
    (VerifyLabel, "검증"),
    (ExpectedLabel, "예상"),
    (RunningAnywhere, "실행, 확인"),
    (Success, "통과"),
    (Failure, "실패"),
    (AimAtFailure, "실패"),
    (Absence, "없"),
];

const RUSSIAN: Table = &[
    (DecisionLabel, "решение"),
    (ObservationLabel, "наблюдение"),
    (RationaleLabel, "обоснование, причина"),
    (DateLabel, "дата /? автор?"),
    (EvidenceLabel, "доказательство"),
    (Placeholder, "пока? нет|пусто $"),
    (NothingYet, "будет заполн, пока не зафиксир"),
    (Unfinished, "по завершении, после реализации|завершения, ещё|еще не"),
    (Happened, "реализован, выполнен, добавлен, готов"),
    (RunningAnywhere, "запустить, проверить, прогнать"),
    (Absence, "нет, пуст"),
];

const SPANISH: Table = &[
    (DecisionLabel, "decisión"),
    (ObservationLabel, "observación"),
    (RationaleLabel, "justificación, razón, motivo"),
    (DateLabel, "fecha /? autor?"),
    (EvidenceLabel, "evidencia"),
    (Placeholder, "ninguna|ninguno|pendiente todavía? $, por completar, se completará"),
    (Unfinished, "aún|todavía no"),
    (Running, "ejecutar, verificar"),
    (Folder, "directorio"),
    (FromFolder, "desde"),
    (InFolder, "desde el? directorio?"),
    (Failure, "falla"),
    (Absence, "^ ninguna|sin"),
];

const PORTUGUESE: Table = &[
    (DecisionLabel, "decisão"),
    (ObservationLabel, "observação"),
    (RationaleLabel, "justificativa"),
    (DateLabel, "data /? autor"),
    (EvidenceLabel, "evidência"),
    (Placeholder, "nenhuma|nenhum|pendente $, a|será ser? preench*"),
    (Unfinished, "ainda não"),
    (Running, "executar, rodar"),
    (Failure, "falha"),
    (Absence, "^ nenhum"),
];

const FRENCH: Table = &[
    (DecisionLabel, "décision"),
    (RationaleLabel, "raison"),
    (Placeholder, "aucune|aucun $, à compléter|remplir"),
    (Unfinished, "pas encore"),
    (Running, "exécuter, lancer, vérifier"),
    (Absence, "^ aucun"),
];

const GERMAN: Table = &[
    (DecisionLabel, "entscheidung"),
    (ObservationLabel, "beobachtung"),
    (RationaleLabel, "begründung"),
    (DateLabel, "datum"),
    (Placeholder, "keine|ausstehend $, noch keine"),
    (Unfinished, "noch nicht"),
    (Absence, "^ keine"),
];

const INDONESIAN: Table =
    &[(Running, "jalankan"), (Folder, "direktori"), (FromFolder, "dari"), (InFolder, "dari direktori?")];
