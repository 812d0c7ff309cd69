# Each key lists alternatives, split by "|". Every person, place of business and number is fictional.
given: Aarav|Ananya|Rohit|Meera|Suresh|Kavita|Imran|Farah|Joseph|Lakshmi|Harpreet|Vikram|Deepa|Nitin|Pooja|Arjun|Sunita|Thomas|Rekha|Manoj|Zoya|Gaurav|Shalini|Prakash|Emily|Daniel
family: Sharma|Iyer|Patil|Khan|Reddy|Nair|Gupta|Singh|Das|Fernandes|Joshi|Kulkarni|Mehta|Yadav|Banerjee|Pillai|Chauhan|Verma|Mathew|Bhatt|Walker
person: "{given} {family}"
doctor_name: "Dr. {person}"
brand: Sunvale|Navkiran|Amberhill|Trivani|Lotusbay|Meghdhara|Kesarvan|Silverfern|Tarangini|Neelgiri Crest|Riverbend|Ujjwal Deep|Palashvan|St. Orla's
hospital: Hospital|Multispeciality Hospital|Medical Centre|Nursing Home|Hospital & Research Centre|Health City|Clinic
laboratory: Diagnostics|Pathology Laboratory|Imaging & Diagnostic Centre|Clinical Labs|Hospital
college: Institute of Technology|College of Nursing|University|College of Arts and Science|Senior Secondary School
street: Station Road|Ring Road|Lake View Lane|Temple Street|Civil Lines|Market Yard|Hill Crescent|Canal Road
city: Pune|Jaipur|Lucknow|Kochi|Indore|Nagpur|Bhopal|Mysuru|Patna|Surat|Guwahati
address: "{number}, {street}, {city} - {code}"
motto: Care with compassion|24 x 7 Emergency and Trauma Services|Committed to quality since 1987|A unit of the Charitable Trust|Excellence in service
phone: Ph.|Tel|Phone
bill: Final Bill|In-Patient Bill|Tax Invoice|Bill of Supply|Cash Memo|Itemised Bill|Bill cum Receipt
discharge: Discharge Summary|Discharge Card|Discharge Certificate
lab: Laboratory Report|Test Report|Department of Pathology|Investigation Report
imaging: Radiology Report|Department of Radiology and Imaging|Imaging Report
prescription: Prescription|Out-Patient Prescription|OPD Card
transcript: Statement of Marks|Academic Transcript|Grade Card|Certificate of Merit
patient: Patient Name|Name|Patient|Name of Patient
student: Student Name|Name of Candidate|Name
guardian: Father's Name|Guardian|Next of Kin
doctor: Consultant|Ref. By|Doctor|Treating Doctor
age: Age / Sex|Age/Gender
sex: M|F|Male|Female
record: UHID|MRN|IP No.|Patient ID|Reg. No.
serial: Bill No.|Invoice No.|Receipt No.
reference: Ref. No.|Report No.|Accession No.
roll: Roll No.|Enrolment No.|Seat No.
policy: Policy No.|Claim No.|Member ID
date: Date|Dated|Date of Issue
admitted: Admission Date|Admitted On|D.O.A.
discharged: Discharge Date|Discharged On|D.O.D.
born: Date of Birth|D.O.B.
ward: Ward / Bed|Room No.
row: Sr.|No.|S.No|#
item: Particulars|Description|Service|Item
quantity: Qty|Units|Nos.
rate: Rate|Unit Price|Price
amount: Amount|Amount (Rs.)|Value
subtotal: Sub Total|Gross Amount
discount: Discount|Less Discount|Concession
tax: GST|Tax
total: Total|Grand Total|Net Amount|Total Amount
paid: Advance Paid|Amount Paid|Deposit
balance: Balance Due|Balance
in_words: Amount in words|In words
currency: "Rs. {}|Rs.{}|INR {}|{}|{}"
charges: Room Rent|ICU Charges|Nursing Charges|Consultation Fee|Surgeon Fee|Anaesthesia|Operation Theatre|Pharmacy|Consumables|Complete Blood Count|Chest X-Ray PA View|Ultrasound Abdomen|ECG|Oxygen Charges|Physiotherapy|Dietician Visit|Registration|Ambulance|Blood Transfusion|Dressing|IV Fluids|Liver Function Test|CT Scan Brain|Monitor Charges|Nebulisation|Bio-medical Waste
test: Test|Investigation|Parameter
result: Result|Observed Value
unit: Unit|Units
range: Reference Range|Normal Range|Bio. Ref. Interval
tests: Haemoglobin|Total Leucocyte Count|Platelet Count|Fasting Glucose|Serum Creatinine|Blood Urea|Total Bilirubin|Sodium|Potassium|Total Cholesterol|Triglycerides|Albumin|Uric Acid|Calcium|SGPT (ALT)|TSH
medicine: Medicine|Drug|Medication
dose: Dosage|Frequency
days: Days|Duration (days)
medicines: Tab. Paracetamol 650 mg|Cap. Amoxicillin 500 mg|Tab. Pantoprazole 40 mg|Tab. Metformin 500 mg|Tab. Amlodipine 5 mg|Syp. Lactulose 15 ml|Tab. Cetirizine 10 mg|Inj. Ceftriaxone 1 g|Tab. Atorvastatin 20 mg|Tab. Ondansetron 4 mg|Cap. Vitamin D3|Tab. Azithromycin 250 mg
subject: Subject|Course Title|Paper
maximum: Max. Marks|Out of
marks: Marks Obtained|Marks|Score
grade: Grade
subjects: English|Mathematics|Physics|Chemistry|Biology|Anatomy|Physiology|Economics|Computer Science|Statistics|Microbiology|Environmental Studies|History|Pharmacology
diagnosis: Diagnosis|Final Diagnosis|Clinical Indication
history: History of Present Illness|Presenting Complaints|Clinical History
course: Course in Hospital|Treatment Given|Hospital Stay
advice: Advice|Advice on Discharge|Instructions
findings: Findings|Observations
impression: Impression|Conclusion
remarks: Remarks|Note|Comments
diagnoses: Acute appendicitis|Dengue fever with thrombocytopenia|Community acquired pneumonia|Type 2 diabetes mellitus with hypertension|Fracture of the left distal radius|Acute gastroenteritis with dehydration|Calculous cholecystitis
clinical: The patient presented with fever and abdominal pain for {n} days.|There was no history of vomiting, breathlessness or loss of consciousness.|On examination the patient was conscious, oriented and afebrile.|Pulse was {nn} per minute and blood pressure was within normal limits.|Routine investigations were sent and intravenous antibiotics were started.|The procedure was carried out under general anaesthesia and was uneventful.|Oral feeds were resumed on day {n} and were tolerated well.|Symptoms improved steadily with conservative management.|The wound was healthy at the time of discharge.|A physician's opinion was taken and the advice was followed.|No known drug allergies were reported by the family.|The patient is being discharged in a stable condition.
radiology: The liver is normal in size and shows uniform echotexture.|No focal lesion or dilatation of the biliary radicles is seen.|Both kidneys are normal in position, shape and outline.|A calculus of {n} mm is noted in the lower pole of the right kidney.|The spleen measures {nn} mm and appears unremarkable.|There is no free fluid in the abdomen or pelvis.|Both lung fields are clear and the costophrenic angles are free.|Cardiac size is within normal limits.|The visualised bones and soft tissues show no abnormality.|Mild degenerative changes are seen in the lumbar spine.|The urinary bladder is well distended with a smooth wall.
advices: Review in the out-patient department after {n} days.|Take plenty of fluids and a light diet.|Avoid lifting heavy weights for {n} weeks.|Report at once in case of fever, bleeding or severe pain.|Continue the medicines as prescribed.|Please correlate clinically.|Bring this record on every visit.
terms: All payments are subject to realisation.|Medicines once sold will not be taken back.|Please keep this document for your insurance claim.|Any discrepancy should be reported within {n} days.|This document is not valid for medico-legal purposes.|Errors and omissions excepted.
certifies: This is to certify that the candidate named above has completed the prescribed course of study.|The candidate was examined in the subjects shown and has been declared to have passed.|Conduct and attendance during the {n} terms were found to be satisfactory.|Any alteration makes this statement invalid.
signatory: Authorised Signatory|Medical Officer|Checked By|Prepared By|Verified By
registrar: Registrar|Controller of Examinations|Principal
overall: Total Marks|Aggregate
